using System;

class CheapestPath {
  const int M = 4, N = 5; // @=prices
  static long[,] price = { // @=prices
    {0, 0, 0, 0, 0, 0}, // @=prices
    {0, 0, 5, 6, 4, 3}, // @=prices
    {0, 3, 4, 7, 9, 8}, // @=prices
    {0, 6, 3, 2, 4, 7}, // @=prices
    {0, 8, 4, 1, 7, 0}, // @=prices
  }; // @=prices
  const long NoRoute = 1L << 62; // @=none
  static char[,] way = new char[M+1, N+1];

  static bool CanDown(int i, int j) {
    return i < M; // @=can_down
  }

  static bool CanRight(int i, int j) {
    return j < N; // @=can_right
  }

  static bool IsFinish(int i, int j) {
    return i == M && j == N; // @=is_finish
  }

  static bool Better(long a, long b) {
    return a < b; // @=better
  }

  static long Cost(int i, int j) {
    if (IsFinish(i, j))
      return 0; // @finish
    long down = NoRoute, right = NoRoute;
    if (CanDown(i, j))
      down = price[i + 1, j]
        + Cost(i + 1, j); // @down
    if (CanRight(i, j))
      right = price[i, j + 1]
        + Cost(i, j + 1); // @right
    if (Better(down, right)) {
      way[i, j] = 'D';
      return down; // @go_down
    }
    way[i, j] = 'R';
    return right; // @go_right
  }

  static void Main() {
    int i, j;
    long total = Cost(1, 1); // @start
    if (Better(NoRoute / 2, total)) {
      Console.WriteLine("no route");
      return;
    }
    i = j = 1;
    while (!IsFinish(i, j)) {
      Console.Write(way[i, j] + " "); // @trace
      if (way[i, j] == 'D') i++; else j++;
    }
    total += price[1, 1]; // @=charge
    Console.WriteLine(total); // @answer
  }
}
