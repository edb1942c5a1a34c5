"""How each language writes the few statements that filling a table needs."""

from typing import NamedTuple

WIDTH = 46
_PY = """\
{data}
M, N = len(price), len(price[0])
NO_WAY = {minus}float("inf")
{functions}best = [[NO_WAY] * N for _ in range(M)]
{main}"""
_CPP = """\
{includes}
using namespace std;
using Sum = {kind};

{data}
const Sum NO_WAY = {minus}4e18;
Sum best[M][N], {sums};
int {counters};
{functions}
int main() {{
{main}
}}"""
_CS = """\
using System;

class BestRoute {{
{data}
  const long NO_WAY = {minus}1L << 62;

  static void Main() {{
    var best = new long[M, N];
    long {sums};
    int {counters};
{main}
  }}
}}"""
_PAS = """\
program BestRoute;
uses Math;
const
{data}
  NO_WAY = {minus}4000000000000000000;
var
  best: array[0..M-1, 0..N-1] of int64;
  {counters}: longint;
  {sums}: int64;
begin
{main}
end."""


class Dialect(NamedTuple):
    program: str
    depth: int
    """Of the main part's indentation."""
    indent: str
    cell: str
    sign: str
    """Whether a picture has a dot at a cell."""
    assign: str
    rising: str
    falling: str
    when: str
    repeat: str
    opening: str
    closing: str
    equals: str
    both: str
    either: str
    negation: str
    most: str
    least: str
    say: str
    say_text: str
    remark: str

    def block(self, head: str, body: list[str]) -> list[str]:
        """A short `if` keeps to one line, as on a blackboard."""
        colon = ":" if self.remark == "#" else ""
        joined = f"{head}{colon} {body[0]}"
        is_lone = len(body) == 1
        if (
            is_lone
            and head.startswith("if")
            and len(joined) + 2 * len(self.indent) + self.depth <= WIDTH
        ):
            return [joined]
        inner = [self.indent + line for line in body]
        if is_lone or colon:
            return [head + colon, *inner]
        return [head + self.opening, *inner, self.closing]

    def loop(self, name: str, count: str, falls: bool, body: list[str]) -> list[str]:
        return self.block((self.falling if falls else self.rising).format(name, count), body)

    def all_of(self, tests: list[str]) -> str:
        return self._joined(self.both, tests)

    def any_of(self, tests: list[str]) -> str:
        return self._joined(self.either, tests)

    def _joined(self, word: str, tests: list[str]) -> str:
        bracket = self.assign.count(":") and len(tests) > 1
        return word.join(f"({test})" if bracket else test for test in tests)


_BRACES = Dialect(
    program="",
    depth=2,
    indent="  ",
    cell="{}[{}][{}]",
    sign="{}[{}][{}] == '.'",
    assign="{} = {};",
    rising="for ({0} = 0; {0} < {1}; {0}++)",
    falling="for ({0} = {1} - 1; {0} >= 0; {0}--)",
    when="if ({})",
    repeat="while ({})",
    opening=" {",
    closing="}",
    equals="==",
    both=" && ",
    either=" || ",
    negation="!",
    most="max",
    least="min",
    say="cout << {} << endl;",
    say_text='cout << "{}" << endl;',
    remark="//",
)
DIALECTS = {
    "py": _BRACES._replace(
        program=_PY,
        depth=0,
        sign='{}[{}][{}] == "."',
        assign="{} = {}",
        rising="for {0} in range({1})",
        falling="for {0} in reversed(range({1}))",
        when="if {}",
        repeat="while {}",
        both=" and ",
        either=" or ",
        negation="not ",
        say="print({})",
        say_text='print("{}")',
        remark="#",
    ),
    "cpp": _BRACES._replace(
        program=_CPP,
    ),
    "cs": _BRACES._replace(
        program=_CS,
        depth=4,
        cell="{}[{}, {}]",
        most="Math.Max",
        least="Math.Min",
        say="Console.WriteLine({});",
        say_text='Console.WriteLine("{}");',
    ),
    "pas": _BRACES._replace(
        program=_PAS,
        cell="{}[{}, {}]",
        sign="{}[{}][{}+1] = '.'",
        assign="{} := {};",
        rising="for {0} := 0 to {1} - 1 do",
        falling="for {0} := {1} - 1 downto 0 do",
        when="if {} then",
        repeat="while {} do",
        opening=" begin",
        closing="end;",
        equals="=",
        both=" and ",
        either=" or ",
        say="writeln({});",
        say_text="writeln('{}');",
    ),
}
