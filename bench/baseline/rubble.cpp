// The textbook solution for walls that can be broken: breadth-first search over
// (row, column, keys left), one visited flag per state, no pruning. Reads one
// "N M" maze of 0 and 1, and prints the fewest moves between its corners, or -1.
// Build: g++ -O2 -o rubble rubble.cpp. Run: rubble KEYS < maze
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct State { int row, col, keys, moves; };

static int solve(const std::vector<std::string>& grid, int n, int m, int keys) {
  std::vector<char> seen(size_t(n) * m * (keys + 1));
  std::queue<State> todo;
  auto visit = [&](State s) {
    char& flag = seen[(size_t(s.row) * m + s.col) * (keys + 1) + s.keys];
    if (!flag) { flag = 1; todo.push(s); }
  };
  visit({0, 0, keys, 0});

  static const int step[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
  for (; !todo.empty(); todo.pop()) {
    const State s = todo.front();
    if (s.row == n - 1 && s.col == m - 1) return s.moves;
    for (const auto& d : step) {
      int r = s.row + d[0], c = s.col + d[1];
      if (r < 0 || r >= n || c < 0 || c >= m) continue;
      int left = s.keys - (grid[r][c] == '1');
      if (left >= 0) visit({r, c, left, s.moves + 1});
    }
  }
  return -1;
}

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  int n, m;
  if (argc != 2 || !(std::cin >> n >> m)) return 2;
  std::vector<std::string> grid(n);
  for (auto& row : grid) std::cin >> row;
  std::cout << solve(grid, n, m, std::stoi(argv[1])) << '\n';
}
