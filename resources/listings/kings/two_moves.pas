program KingPaths; {$Q+}
const COLUMNS = 8; ROWS = 8; // @=sizes
const X1 = 8; Y1 = 8; // @=sizes
var
  F: array[0..COLUMNS, 0..ROWS] of int64;
  d, x, y: longint;

begin
  F[1, 1] := 1; // @start
  for d := 1 to COLUMNS + ROWS - 2 do // @=loops
    for x := 1 to COLUMNS do begin // @=loops @wave
      y := d + 2 - x; // @=loops
      if (y >= 1) and (y <= ROWS) then // @=loops
        F[x, y] := F[x - 1, y] + F[x, y - 1]; // @add
    end;
  writeln(F[X1, Y1]); // @answer
end.
