program CheapestPath;
const
  M = 4; N = 5; // @=prices
  price: array[1..M, 1..N] of int64 = ( // @=prices
    (0, 5, 6, 4, 3), // @=prices
    (3, 4, 7, 9, 8), // @=prices
    (6, 3, 2, 4, 7), // @=prices
    (8, 4, 1, 7, 0)); // @=prices
  NoRoute = 4000000000000000000; // @=none
var
  way: array[1..M, 1..N] of char;
  i, j: integer;
  total: int64;

function CanDown(i, j: integer): boolean;
begin
  CanDown := i < M; // @=can_down
end;

function CanRight(i, j: integer): boolean;
begin
  CanRight := j < N; // @=can_right
end;

function IsFinish(i, j: integer): boolean;
begin
  IsFinish := (i = M) and (j = N); // @=is_finish
end;

function Better(a, b: int64): boolean;
begin
  Better := a < b; // @=better
end;

function Cost(i, j: integer): int64;
var down, right: int64;
begin
  down := NoRoute;
  right := NoRoute;
  if CanDown(i, j) then
    down := price[i + 1, j]
      + Cost(i + 1, j); // @down
  if CanRight(i, j) then
    right := price[i, j + 1]
      + Cost(i, j + 1); // @right
  if IsFinish(i, j) then
    Cost := 0 // @finish
  else if Better(down, right) then begin
    way[i, j] := 'D';
    Cost := down; // @go_down
  end else begin
    way[i, j] := 'R';
    Cost := right; // @go_right
  end;
end;

begin
  total := Cost(1, 1); // @start
  if Better(NoRoute div 2, total) then begin
    writeln('no route');
    exit;
  end;
  i := 1;
  j := 1;
  while not IsFinish(i, j) do begin
    write(way[i, j], ' '); // @trace
    if way[i, j] = 'D' then i := i + 1
    else j := j + 1;
  end;
  total := total + price[1, 1]; // @=charge
  writeln(total); // @answer
end.
