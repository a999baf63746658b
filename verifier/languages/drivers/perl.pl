# Calls a Perl answer. The protocol is described in execution/driver_session.py and execution/function_runner.py.
# It uses no module, since an answer could then use that without counting the import.

# First in the file, so that the answer sees none of the driver's lexical variables.
sub GolfcheckDriver::evaluate_source { eval "package main; our \$golfcheck_entry;\n#line 1 answer.pl\n" . shift }

package GolfcheckDriver;

my $ANONYMOUS_NAME = "golfcheck_entry";
my ($delimiter, $request_fd, $response_fd) = splice @ARGV;
open my $requests, "<&=", $request_fd or die $!;
open my $responses, ">&=", $response_fd or die $!;
binmode $responses;
my %initial_subs = map { $_ => 1 } grep { defined &{"main::$_"} } keys %main::;
my %getters;    # for each name, a sub that returns its current value, since a function may overwrite its own name

# Accessing the arguments counts as reading input, so it consumes the stdin probe byte.
package GolfcheckDriver::Arguments {
    sub TIEARRAY { bless [] }
    sub DESTROY { }
    sub UNTIE { }
    sub AUTOLOAD { sysread STDIN, my $byte, 1; our $AUTOLOAD =~ /FETCHSIZE/ ? 0 : undef }
}

sub send_record {
    my ($json, $terminator) = @_;
    my $selected = select STDOUT;
    { local $| = 1 }    # setting it flushes
    select $selected;
    my $data = $delimiter . $json . ($terminator // $delimiter);
    utf8::encode($data);
    substr($data, 0, syswrite($responses, $data) // exit 1) = "" while length $data;
}

sub encode_string { '"' . ("$_[0]" =~ s/(["\\])/\\$1/gr) . '"' }
sub encode_array { "[" . join(",", @_) . "]" }
sub encode_truthiness { $_[0] ? "true" : "false" }

sub encode_json {
    my ($value) = @_;
    return "null" unless defined $value;
    return encode_array(map { encode_json($_) } @$value) if ref $value eq "ARRAY";
    return '{"pairs":' . encode_array(map { encode_json([$_, $value->{$_}]) } keys %$value) . "}"
        if ref $value eq "HASH";
    my $text = "$value";
    # A float prints with only 15 digits.
    return encode_string($text) if ref $value || $text !~ /^-?\d/ || $text == $value;
    return sprintf '{"text":%s,"number":"%.17g"}', encode_string($text), $value;
}

sub load_source {
    my ($code, $seed) = @_;
    srand $seed;
    utf8::downgrade($code);
    die qq(Too late for "$1" option\n) if $code =~ /\A#!.*perl.*[ \t](-[Mm]\S+)/;    # as perl does for a shebang line
    if ($code =~ /^__(?:DATA|END)__\n?(.*)/ms) {    # `eval` would not open it
        my $data = $1;
        open main::DATA, "+>", "DATA" or die $!;
        syswrite main::DATA, $data;
        seek main::DATA, 0, 0;
    }
    tie @ARGV, "GolfcheckDriver::Arguments";
    my $last_value = evaluate_source($code);
    my $error = $@;
    untie @ARGV;
    die $error if $error;
    %getters = ();
    for my $name (grep { /^[A-Za-z_]\w*$/ && !$initial_subs{$_} } keys %main::) {
        my $glob = \*{"main::$name"};
        $getters{$name} = sub { \&$glob } if defined &$glob;
        $getters{$name} = sub { ${*$glob} } if ref ${*$glob} eq "CODE";
    }
    $getters{$ANONYMOUS_NAME} //= sub { $last_value }
        if ref $last_value eq "CODE" && !grep { $_->() == $last_value } values %getters;
    # Only the source analysis can distinguish the answer's subs from imported ones.
    send_record(encode_array(map { encode_array(encode_string($_), "false", "false", "null", "[]") }
        sort keys %getters));
}

sub reset_stdin {
    seek STDIN, 0, 2;    # this discards the buffer
    seek STDIN, 0, 0;
    tell $_, $. = 0 for *ARGV, *STDIN;    # `tell` selects the handle whose line counter $. is
}

sub run_calls {
    my ($name, $result_mode, $curried, $calls, $seeds) = @_;
    for my $index (0 .. $#$calls) {
        srand $seeds->[$index] if $seeds;
        reset_stdin() if $ENV{GOLFCHECK_RESET_STDIN};
        my ($function, @arguments) = ($getters{$name}->(), @{ $calls->[$index] });
        if ($curried) {
            $function = $function->(@{ shift @arguments }) while @arguments > 1;
            @arguments = @{ $arguments[0] };
        }
        if ($result_mode eq "truth" || $result_mode eq "scalar") {
            my $result = $function->(@arguments);
            send_record($result_mode eq "truth" ? encode_truthiness($result) : encode_json($result));
            next;
        }
        my @results = $function->(@arguments);
        my $items = @results == 1 && ref $results[0] eq "ARRAY" ? $results[0] : \@results;
        send_record(
            $result_mode eq "flags" ? encode_array(map { encode_truthiness($_) } @$items)
            : $result_mode eq "value" ? encode_json(@results == 1 ? $results[0] : $items)
            : $result_mode eq "changed" ? encode_json(\@arguments)
            : "null"
        );
    }
}

sub get_cpu_seconds { my ($user, $system) = times; $user + $system }

while (defined(my $line = do { local ($/, $.) = "\n"; readline $requests })) {
    my ($command, @parameters) = @{ eval $line };
    my $start_time = get_cpu_seconds();
    my $succeeded = eval { $command eq "load" ? load_source(@parameters) : run_calls(@parameters); 1 };
    my $message = $succeeded ? "" : substr("$@" =~ s/(, <\$requests>|\n).*//sr, 0, 300) || "died";
    my $error = $succeeded ? "null" : encode_array('"raised"', encode_string($message));
    send_record(encode_array(sprintf("%f", get_cpu_seconds() - $start_time), $error), scalar reverse $delimiter);
}
