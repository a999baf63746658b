# Calls a Ruby answer. The protocol is described in execution/driver_session.py and execution/function_runner.py.
# It requires no library, since an answer could then use that without counting the `require`.
# Responses are built without + and !, which golfers redefine.

# Preloaded before a full program, it only seeds the random generator.
if $0 != __FILE__
  srand(ENV["GOLFCHECK_SEED"].to_i)
  return
end

module GolfcheckDriver
  ANONYMOUS_NAME = "golfcheck_entry"
  FILE_NAME = "answer.rb"
  MAX_ITEM_COUNT = ENV.fetch("GOLFCHECK_OUTPUT_LIMIT", 1 << 20).to_i
  RESETS_STDIN = ENV.key?("GOLFCHECK_RESET_STDIN")
  DELIMITER = ARGV.shift
  REQUESTS = IO.new(ARGV.shift.to_i, "rb")
  RESPONSES = IO.new(ARGV.shift.to_i, "wb")
  RESPONSES.sync = true
  MAIN = TOPLEVEL_BINDING.receiver

  class << self
    def send_record(json, terminator = DELIMITER)
      STDOUT.flush unless STDOUT.closed?
      RESPONSES.write("#{DELIMITER}#{json}#{terminator}")
    end

    def encode_string(value)
      %("#{value.to_s.dup.force_encoding("UTF-8").scrub.gsub(/["\\]/) { |special| "\\#{special}" }}")
    end

    def encode_json(value)
      case value
      when true, false, Float then value.to_s
      when nil then "null"
      when Integer then value.bit_length < 64 ? value.to_s : %({"hex":"#{value.to_s(16)}"})
      when ->(_) { Numeric === value && value.real? } # a Rational or a BigDecimal
        encode_json(value.finite? && value == value.to_i ? value.to_i : value.to_f)
      when String, Symbol then encode_string(value)
      when Hash then %({"pairs":#{encode_json(value.to_a)}})
      when Enumerable then "[#{value.first(MAX_ITEM_COUNT).map { |item| encode_json(item) }.join(",")}]"
      else %({"opaque":#{encode_string(value.inspect[0, 200])}})
      end
    end

    def convert_result(result_mode, value, arguments)
      case result_mode
      when "truth" then value ? true : false
      when "value" then value
      when "changed" then arguments
      when "flags" then value.first(MAX_ITEM_COUNT).map { |item| item ? true : false } if Enumerable === value
      when "some" then value.first(3)
      when "stream" then value.each { |item| RESPONSES.write("#{encode_json(item)}\n") } && nil
      end
    end

    def top_level_methods
      Object.private_instance_methods(false) + Object.public_instance_methods(false)
    end

    # Autoload constants are skipped, since accessing one would load its library.
    def new_constants
      (Object.constants - @initial_constants).reject { |name| Object.autoload?(name) }
    end

    def remove_definitions
      (top_level_methods - @initial_methods).each { |name| Object.send(:remove_method, name) }
      new_constants.each do |name|
        Object.send(:remove_const, name) unless Module === Object.const_get(name) # a library's stays loaded
      end
      (global_variables - @initial_globals).grep(/\A\$[A-Za-z]/).each { |name| eval("#{name}=nil") }
    end

    def load_source(bytes, seed, requested_name)
      remove_definitions
      $. = 0
      srand(seed)
      scope = TOPLEVEL_BINDING.dup
      code = bytes.encode("ISO-8859-1").force_encoding("UTF-8")
      open_data_section(code.b.partition(/^__END__(\n|\z)/))
      last_value = scope.eval(code, FILE_NAME, 1)
      @getters = build_getters(scope)
      if function?(last_value) && !@getters.values.map(&:call).include?(last_value)
        @getters[ANONYMOUS_NAME] ||= -> { last_value }
      end
      add_method(requested_name) if requested_name && requested_name.include?(".")
      send_record(encode_json(@getters.map { |name, getter| describe_function(name, getter.call) }))
    end

    # Maps each function name to a lambda that returns its current value, since a function may overwrite its own name.
    def build_getters(scope)
      getters = (top_level_methods - @initial_methods).map { |name| [name.to_s, -> { MAIN.method(name) }] }.to_h
      names = scope.local_variables + (global_variables - @initial_globals) + new_constants
      names.each do |name|
        getter = scope.eval("->{#{name}}")
        getters[name.to_s.delete("$")] = getter if function?(getter.call)
      end
      getters
    end

    def function?(value)
      Proc === value || Method === value
    end

    # Only a main program's file is opened as DATA.
    def open_data_section((_, marker, data))
      return if marker.empty?
      File.binwrite("DATA", data)
      Object.const_set(:DATA, File.open("DATA"))
    end

    def add_method(qualified_name)
      owner_name, name = qualified_name.split(".", 2)
      owner = Object.const_get(owner_name)
      bound = (owner.respond_to?(name) ? owner : owner.new).method(name)
      @getters[qualified_name] = -> { bound }
    rescue NameError
      nil
    end

    def describe_function(name, function)
      is_user_defined = (function.source_location || [FILE_NAME]).first.start_with?(FILE_NAME, "(eval")
      is_strict = Method === function || function.lambda?
      kinds = function.parameters.map(&:first)
      max_arity = kinds.include?(:rest) ? MAX_ITEM_COUNT : kinds.count { |kind| [:req, :opt].include?(kind) }
      arity_range = [kinds.count(:req), max_arity]
      [name, is_user_defined, kinds.empty?, (arity_range if is_strict), []]
    end

    def run_calls(name, result_mode, curried, calls, seeds)
      calls.each_with_index do |arguments, index|
        srand(seeds[index]) if seeds
        function = @getters[name].call
        result = curried ? arguments.reduce(function) { |partial, args| partial.(*args) } : function.(*arguments)
        json = encode_json(convert_result(result_mode, result, arguments))
        reset_stdin if RESETS_STDIN
        send_record(json)
      end
    end

    def reset_stdin
      STDIN.read
      STDIN.rewind
      $. = 0
    end

    def describe_error(error)
      kind = { NoMemoryError => "memory", SystemStackError => "stack" }.fetch(error.class, "raised")
      [kind, "#{error.class}: #{error.message.scrub.lines.first.to_s.chomp[0, 300]}"]
    end

    def cpu_seconds
      Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
    end

    # Reading a line would change $., which golfers use as a counter.
    def read_request
      line_number = $.
      line = REQUESTS.gets("\n")
      $. = line_number
      line
    end

    def serve_requests
      @initial_methods, @initial_globals, @initial_constants = top_level_methods, global_variables, Object.constants
      while (line = read_request)
        command, *parameters = eval(line.force_encoding("UTF-8"))
        start_time, error = cpu_seconds, nil
        begin
          command == "load" ? load_source(*parameters) : run_calls(*parameters)
        rescue Exception => exception
          error = describe_error(exception)
        end
        send_record(encode_json([cpu_seconds - start_time, error]), DELIMITER.reverse)
      end
    end
  end
end

GolfcheckDriver.serve_requests
