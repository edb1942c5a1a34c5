using System;

class Queens {
  const int N = 8; // @=size
  static bool[] row = AllFree();
  static bool[] plus = AllFree();
  static bool[] minus = AllFree();
  static bool[] pinned = new bool[N + 1];
  static bool[,] blocked =
    new bool[N + 1, N + 1];
  static bool possible = true;
  static long count = 0;

  static bool[] AllFree() {
    var flags = new bool[2 * N + 1];
    for (int k = 0; k <= 2 * N; k++)
      flags[k] = true;
    return flags;
  }

  static bool IsFree(int i, int j) {
    return row[j] && plus[i + j]
      && minus[i - j + N] && !blocked[i, j];
  }

  static void SetFree(int i, int j, bool f) {
    row[j] = f;
    plus[i + j] = minus[i - j + N] = f;
  }

  static void Block(int i, int j) {
    blocked[i, j] = true;
  }

  static void Pin(int i, int j) {
    if (pinned[i] || !IsFree(i, j))
      possible = false;
    pinned[i] = true;
    SetFree(i, j, false);
  }

  static bool EscapePressed() {
    return !Console.IsInputRedirected
      && Console.KeyAvailable
      && Console.ReadKey(true).KeyChar == 27;
  }

  static bool Put(int i) {
    if (i > N) {
      count++; // @solution
      return EscapePressed();
    }
    if (pinned[i]) {
      bool stop = Put(i + 1); // @pin
      return stop; // @pin_back
    }
    for (int j = 1; j <= N; j++)
      if (IsFree(i, j)) { // @free @reject
        SetFree(i, j, false); // @place
        if (Put(i + 1))
          return true; // @escape
        SetFree(i, j, true); // @take_back
      }
    return false;
  }

  static void Main() {
    Pin(1, 1); // @=squares
    if (possible && Put(1))
      Console.WriteLine("Escape");
    Console.WriteLine(count); // @done
  }
}
