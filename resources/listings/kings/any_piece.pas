program KingPaths; {$Q+}
const COLUMNS = 8; ROWS = 8; // @=sizes
const X1 = 8; Y1 = 8; // @=sizes
const X0 = 1; Y0 = 1; UNDER = 0; // @=start
var
  F: array[1..COLUMNS, 1..ROWS] of int64;
  blocked, right, above:
    array[1..COLUMNS, 1..ROWS] of boolean;
  dxs, dys: array[1..12] of longint;
  slides: array[1..12] of boolean;
  moves, d, x, y: longint;

procedure Jump(dx, dy: longint);
begin
  moves := moves + 1;
  dxs[moves] := dx;
  dys[moves] := dy;
end;

procedure Slide(dx, dy: longint);
begin
  Jump(dx, dy);
  slides[moves] := true;
end;

procedure Block(x, y: longint);
begin
  blocked[x, y] := true;
end;

procedure WallRight(x, y: longint);
begin
  right[x, y] := true;
end;

procedure WallAbove(x, y: longint);
begin
  above[x, y] := true;
end;

function IsFree(x, y: longint): boolean;
begin
  IsFree := (x >= X0) and (y >= Y0)
    and (y <= ROWS) and not blocked[x, y]
    and ((UNDER = 0) or (y - Y0 <= x - X0));
end;

function NoWall(
  x, y, dx, dy: longint): boolean;
begin
  NoWall := (dx = 0) and (dy = 0)
    or (dx > 0) and not right[x, y]
      and NoWall(x + 1, y, dx - 1, dy)
    or (dy > 0) and not above[x, y]
      and NoWall(x, y + 1, dx, dy - 1);
end;

function Behind(x, y: longint): int64;
var i, u, v: longint; total: int64;
begin
  total := 0;
  for i := 1 to moves do begin
    u := x - dxs[i];
    v := y - dys[i];
    while IsFree(u, v)
      and NoWall(u, v, dxs[i], dys[i]) do
    begin
      total := total + F[u, v];
      if not slides[i] then break;
      u := u - dxs[i];
      v := v - dys[i];
    end;
  end;
  Behind := total;
end;

begin
  Jump(1, 0); // @=rules
  Jump(0, 1); // @=rules
  for d := 0 to COLUMNS + ROWS - 2 do // @=loops
    for x := X0 to COLUMNS do begin // @=loops @wave
      y := Y0 + d - (x - X0); // @=loops
      if not IsFree(x, y) then
        continue; // @blocked
      if (x = X0) and (y = Y0) then
        F[x, y] := 1 // @start
      else
        F[x, y] := Behind(x, y); // @add
    end;
  writeln(F[X1, Y1]); // @answer
end.
