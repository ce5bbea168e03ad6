- match: '\bdef\s+(self\.)?check_valid_grid\b'
  unless: '\b(gets|readlines?|STDIN|ARGF)\b|\$stdin\b|\$<'
  file: solution.rb
  before: |
    require "json"
    require "set"
    # What the solution prints goes to standard error.
    answer = STDOUT.dup
    STDOUT.reopen(STDERR)
    grid = JSON.parse(STDIN.read)
    load File.join(__dir__, "solution.rb")
    receiver = [self, *(Solution if defined?(Solution))].find { |it| it.respond_to?(:check_valid_grid, true) } || Solution.new
    answer.puts(receiver.send(:check_valid_grid, grid) ? "true" : "false")
