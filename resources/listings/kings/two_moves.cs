class KingPaths {
  const int COLUMNS = 8, ROWS = 8; // @=sizes
  const int X1 = 8, Y1 = 8; // @=sizes

  static void Main() {
    var F = new long[COLUMNS + 1, ROWS + 1];
    F[1, 1] = 1; // @start
    int last = COLUMNS + ROWS - 2; // @=loops
    for (int d = 1; d <= last; d++) // @=loops
      for (int x = 1; x <= COLUMNS; x++) { // @=loops @wave
        int y = d + 2 - x; // @=loops
        if (y < 1 || y > ROWS) continue; // @=loops
        long left = F[x - 1, y];
        long below = F[x, y - 1];
        F[x, y] = checked(left + below); // @add
      }
    System.Console.WriteLine(F[X1, Y1]); // @answer
  }
}
