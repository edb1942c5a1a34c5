"""How each language writes the few statements that filling a table needs."""

from typing import NamedTuple

WIDTH = 46
_PY = """\
{data}
NO_WAY = {minus}float("inf")
{functions}best = [[NO_WAY]*(N+1) for _ in range(M+1)]
{main}"""
_CPP = """\
{includes}
using namespace std;
using Sum = {kind};

{data}
const Sum NO_WAY = {minus}4e18;
Sum best[M+1][N+1], {sums};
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
    var best = new long[M+1, N+1];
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
  best: array[1..M, 1..N] of int64;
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

    def loop(self, name: str, last: str, falls: bool, body: list[str], first: int = 1) -> list[str]:
        head = self.falling if falls else self.rising
        return self.block(head.format(name, first, last, first - 1), body)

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
    rising="for ({0} = {1}; {0} <= {2}; {0}++)",
    falling="for ({0} = {2}; {0} >= {1}; {0}--)",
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
        rising="for {0} in range({1}, {2}+1)",
        falling="for {0} in range({2}, {3}, -1)",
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
        sign="{}[{}][{}] = '.'",
        assign="{} := {};",
        rising="for {0} := {1} to {2} do",
        falling="for {0} := {2} downto {1} do",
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
