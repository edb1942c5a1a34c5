program Queens;
uses Crt;
const N = 8; // @=size
var
  row: array[1..N] of boolean;
  plus: array[2..2 * N] of boolean;
  minus: array[1 - N..N - 1] of boolean;
  count: int64;
  x, y: integer;

function IsFree(i, j: integer): boolean;
begin
  IsFree := row[j] and plus[i + j]
    and minus[i - j];
end;

procedure SetFree(i, j: integer; f: boolean);
begin
  row[j] := f;
  plus[i + j] := f;
  minus[i - j] := f;
end;

function EscapePressed: boolean;
begin
  EscapePressed := KeyPressed
    and (ReadKey = #27);
end;

function Put(i: integer): boolean;
var j: integer;
begin
  Put := false;
  if i > N then begin
    count := count + 1; // @solution
    Put := EscapePressed;
  end else
    for j := 1 to N do
      if IsFree(i, j) then begin // @free @reject
        SetFree(i, j, false); // @place
        if Put(i + 1) then begin
          Put := true; exit; // @escape
        end;
        SetFree(i, j, true); // @take_back
      end;
end;

begin
  for x := 1 to N do
    for y := 1 to N do
      SetFree(x, y, true);
  count := 0;
  if Put(1) then writeln('Escape');
  writeln(count); // @done
end.
