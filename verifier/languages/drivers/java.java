// Compiles a Java answer, with any class names, and writes the name of its main class to `main-class`.
// It also compiles itself, to serve as the resident driver that execution/program_runner.py describes.
import java.io.*;
import java.lang.management.*;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

class GolfcheckDriver {
    public static void main(String[] args) throws Exception {
        if (args.length == 2) compileAnswer(args[0], args[1]);
        else serveRequests(Paths.get(args[0]), args[1], args[2]);
    }

    static void compileAnswer(String answerPath, String driverPath) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        List<String> options = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "1", "-d", ".");
        if (!compiler.getTask(null, null, null, options, null, List.of(readSource(answerPath))).call()) System.exit(1);
        for (String fileName : new TreeSet<>(List.of(new File(".").list()))) {
            String name = fileName.replaceAll("\\.class$", "");
            if (name.equals(fileName) || findMainMethod(createLoader(Paths.get(".")), name) == null) continue;
            Files.writeString(Paths.get("main-class"), name);
            compiler.getTask(null, null, null, options, null, List.of(readSource(driverPath))).call();
            return;
        }
        System.err.println("no class outside a package has a main method; a function needs --header and --footer");
        System.exit(1);
    }

    static JavaFileObject readSource(String path) throws IOException {
        String code = new String(Files.readAllBytes(Paths.get(path)), StandardCharsets.UTF_8);
        return new SimpleJavaFileObject(Paths.get(path).toUri(), JavaFileObject.Kind.SOURCE) {
            public CharSequence getCharContent(boolean ignoreEncodingErrors) { return code; }
            public boolean isNameCompatible(String name, Kind kind) { return !name.endsWith("-info"); }
        };
    }

    static URLClassLoader createLoader(Path directory) throws IOException {
        return new URLClassLoader(new URL[] { directory.toUri().toURL() }, ClassLoader.getPlatformClassLoader());
    }

    // Loading a class this way runs none of its code.
    static Method findMainMethod(ClassLoader loader, String name) throws ClassNotFoundException {
        for (Method method : Class.forName(name, false, loader).getDeclaredMethods())
            if (method.getName().equals("main")) return method;
        return null;
    }

    static void serveRequests(Path directory, String delimiter, String requestFd) throws Exception {
        String name = Files.readString(directory.resolve("main-class"));
        BufferedReader requests = new BufferedReader(new FileReader("/dev/fd/".concat(requestFd)));
        PrintStream responses = System.out;
        for (String line; (line = requests.readLine()) != null; ) {
            String outcome = "[0,null]";
            try {
                for (String call : line.split(";", -1)) {
                    String record = runCall(directory, name, call.split(",", -1));
                    responses.print(String.join(record, delimiter, delimiter));
                }
            } catch (Throwable error) {
                outcome = "[0,[\"raised\",\"\"]]";
            }
            responses.print(String.join(outcome, delimiter, new StringBuilder(delimiter).reverse()));
        }
    }

    // Uses a new class loader, which resets every static field. An Error propagates, so the case reruns in a process.
    static String runCall(Path directory, String name, String[] call) throws Throwable {
        String[] arguments = new String[call.length - 1];
        for (int index = 1; index < call.length; index++)
            arguments[index - 1] = new String(decodeHex(call[index]), "UTF-8");
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(decodeHex(call[0]))));
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long startTime = clock.getCurrentThreadCpuTime();
        String errorMessage = "";
        try (URLClassLoader loader = createLoader(directory)) {
            Method main = findMainMethod(loader, name);
            if (!Modifier.isPublic(main.getModifiers())) throw new IllegalAccessException();
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException exception) {
            if (exception.getCause() instanceof Error) throw exception;
            errorMessage = exception.getCause().toString().replaceAll("\\\\|\"", "\\\\$0");
        }
        double seconds = (clock.getCurrentThreadCpuTime() - startTime) / 1e9;
        return new StringBuilder(errorMessage.isEmpty() ? "[0," : "[1,")
            .append(seconds).append(",\"").append(errorMessage).append("\"]").toString();
    }

    static byte[] decodeHex(String digits) {
        byte[] bytes = new byte[digits.length() / 2];
        for (int index = 0; index < bytes.length; index++)
            bytes[index] = (byte) Integer.parseInt(digits, 2 * index, 2 * index + 2, 16);
        return bytes;
    }
}
