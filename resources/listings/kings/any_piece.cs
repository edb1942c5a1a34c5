using System.Collections.Generic;

class KingPaths {
  const int COLUMNS = 8, ROWS = 8; // @=sizes
  const int X1 = 8, Y1 = 8; // @=sizes
  const int X0 = 1, Y0 = 1, UNDER = 0; // @=start
  static List<int[]> moves =
    new List<int[]>();
  static bool[,] blocked = Flags();
  static bool[,] right = Flags();
  static bool[,] above = Flags();
  static long[,] F =
    new long[COLUMNS + 1, ROWS + 1];

  static bool[,] Flags() {
    return new bool[COLUMNS + 1, ROWS + 1];
  }

  static void Jump(int dx, int dy) {
    moves.Add(new[] { dx, dy, 0 });
  }

  static void Slide(int dx, int dy) {
    moves.Add(new[] { dx, dy, 1 });
  }

  static void Block(int x, int y) {
    blocked[x, y] = true;
  }

  static void WallRight(int x, int y) {
    right[x, y] = true;
  }

  static void WallAbove(int x, int y) {
    above[x, y] = true;
  }

  static bool Free(int x, int y) {
    return x >= X0 && y >= Y0
      && !blocked[x, y]
      && (UNDER == 0 || y - Y0 <= x - X0);
  }

  static bool NoWall(
      int x, int y, int dx, int dy) {
    return dx == 0 && dy == 0
      || dx > 0 && !right[x, y]
        && NoWall(x + 1, y, dx - 1, dy)
      || dy > 0 && !above[x, y]
        && NoWall(x, y + 1, dx, dy - 1);
  }

  static long Behind(int x, int y) {
    long total = 0;
    foreach (var move in moves) {
      int dx = move[0], dy = move[1];
      int u = x - dx, v = y - dy;
      while (Free(u, v)
          && NoWall(u, v, dx, dy)) {
        total = checked(total + F[u, v]);
        if (move[2] == 0) break;
        u -= dx;
        v -= dy;
      }
    }
    return total;
  }

  static void Main() {
    Jump(1, 0); // @=rules
    Jump(0, 1); // @=rules
    for (int d = 0; d < COLUMNS + ROWS; d++) // @=loops
      for (int x = X0; x <= COLUMNS; x++) { // @=loops @wave
        int y = Y0 + d - (x - X0); // @=loops
        if (y > ROWS || !Free(x, y))
          continue; // @blocked
        if (x == X0 && y == Y0)
          F[x, y] = 1; // @start
        else
          F[x, y] = Behind(x, y); // @add
      }
    System.Console.WriteLine(F[X1, Y1]); // @answer
  }
}
