<?php
// Calls a PHP answer. The protocol is described in execution/driver_session.py and execution/function_runner.py.

final class GolfcheckDriver
{
    const ANONYMOUS_NAME = "golfcheck_entry";
    static $maxItemCount, $delimiter, $requests, $responses, $startTime;
    static $initialGlobals, $readsExtraArguments, $functions = [];

    static function initialize($arguments)
    {
        [, self::$delimiter, $requestFd, $responseFd] = $arguments;
        self::$maxItemCount = getenv("GOLFCHECK_OUTPUT_LIMIT") ?: 1 << 20;
        self::$initialGlobals = array_keys($GLOBALS);
        self::$requests = fopen("php://fd/$requestFd", "rb");
        self::$responses = fopen("php://fd/$responseFd", "wb");
    }

    static function takeItems($values)
    {
        $items = [];
        foreach ($values as $item) if (array_push($items, $item) >= self::$maxItemCount) break;
        return $items;
    }

    static function encodeJson($value)
    {
        if (is_float($value)) return strtr(var_export($value, true), ["INF" => "Infinity", "NAN" => "NaN"]);
        if (is_scalar($value) || $value === null) return json_encode($value, JSON_INVALID_UTF8_SUBSTITUTE);
        if (!is_iterable($value)) return '{"opaque":' . json_encode(gettype($value)) . "}";
        $items = is_array($value) ? array_values($value) : self::takeItems($value);
        if (!is_array($value) || !$value || array_keys($value) === array_keys($items)) {
            return "[" . implode(",", array_map([self::class, "encodeJson"], $items)) . "]";
        }
        // Filtering or sorting a list leaves its old keys behind, so this may be a list or a mapping.
        return '{"keyed":' . self::encodeJson(array_map(null, array_keys($value), $items)) . "}";
    }

    static function sendRecord($value, $terminator = null)
    {
        fwrite(self::$responses, self::$delimiter . self::encodeJson($value) . ($terminator ?? self::$delimiter));
    }

    static function getCpuSeconds()
    {
        $usage = getrusage();
        return $usage["ru_utime.tv_sec"] + $usage["ru_stime.tv_sec"]
            + ($usage["ru_utime.tv_usec"] + $usage["ru_stime.tv_usec"]) / 1e6;
    }

    static function sendFinalRecord($error = null)
    {
        $fault = $error ? ["raised", get_class($error) . ": " . substr($error->getMessage(), 0, 300)] : null;
        self::sendRecord([self::getCpuSeconds() - self::$startTime, $fault], strrev(self::$delimiter));
    }

    // Handles "call" requests until the next "load" request, and returns its code.
    static function serveUntilLoad()
    {
        while ($line = fgets(self::$requests)) {
            $request = eval("return $line;");
            self::$startTime = self::getCpuSeconds();
            if (array_shift($request) == "load") return self::prepareSource(...$request);
            try {
                self::runCalls(...$request);
                self::sendFinalRecord();
            } catch (Throwable $error) {
                self::sendFinalRecord($error);
            }
        }
        exit;
    }

    static function prepareSource($text, $seed)
    {
        mt_srand($seed);
        foreach (array_keys($GLOBALS) as $name)
            if (!in_array($name, self::$initialGlobals, true)) unset($GLOBALS[$name]);
        $decodeByte = function ($pair) { return chr(ord($pair[0][0]) << 6 | ord($pair[0][1]) & 63); };
        $code = preg_replace_callback('/[\xc2\xc3]./s', $decodeByte, $text);
        self::$readsExtraArguments = stripos($code, "func_get_arg") !== false;
        $name = rtrim($code, ";");
        if (function_exists($name)) return '$' . self::ANONYMOUS_NAME . "=Closure::fromCallable('$name');";
        return preg_replace('/\A\s*<\?(php\s|(?!=))|\?>\s*\z/', "", preg_replace('/\A<\?=/', "echo ", $code)) . "\n;";
    }

    static function reportFunctions()
    {
        self::$functions = [];
        foreach ($GLOBALS as $name => $value) if ($value instanceof Closure) self::$functions[$name] = null;
        foreach (get_defined_functions()["user"] as $name) {
            self::$functions[(new ReflectionFunction($name))->name] = $name;
        }
        $descriptions = [];
        foreach (self::$functions as $name => $function) {
            $reflection = new ReflectionFunction($function ?? $GLOBALS[$name]);
            $isNullary = !$reflection->getNumberOfParameters() && !self::$readsExtraArguments;
            // A function ignores arguments beyond its parameters.
            $descriptions[] =
                ["$name", true, $isNullary, [$reflection->getNumberOfRequiredParameters(), PHP_INT_MAX], []];
        }
        self::sendRecord($descriptions);
        self::sendFinalRecord();
    }

    static function runCalls($name, $resultMode, $curried, $calls, $seeds)
    {
        foreach ($calls as $index => $call) {
            if ($seeds) mt_srand($seeds[$index]);
            if (getenv("GOLFCHECK_RESET_STDIN")) fseek(STDIN, 0, SEEK_END) || rewind(STDIN);
            // A closure is looked up each time, since it may overwrite its own name.
            $result = self::$functions[$name] ?? $GLOBALS[$name];
            foreach ($curried ? $call : [$call] as $arguments) $result = $result(...$arguments);
            if ($resultMode == "stream") foreach ($result as $item) echo self::encodeJson($item), "\n";
            self::sendRecord(
                $resultMode == "truth" ? (bool) $result
                : ($resultMode == "value" ? $result
                : ($resultMode == "changed" ? $arguments
                : ($resultMode == "flags" && is_iterable($result) ? array_map("boolval", self::takeItems($result))
                : null)))
            );
        }
    }
}

GolfcheckDriver::initialize($argv);
// The answer is evaluated at top level, so that its variables are global.
while (true) {
    try {
        eval(GolfcheckDriver::serveUntilLoad());
        GolfcheckDriver::reportFunctions();
    } catch (Throwable $golfcheck_error) {
        GolfcheckDriver::sendFinalRecord($golfcheck_error);
    }
}
