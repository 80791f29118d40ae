// The textbook A* for a Moving AI map and its scenarios: a binary heap, the octile
// distance as the bound, and no corner cut. It prints the least cost of each, or -1.
// Build: g++ -O2 -o octile octile.cpp. Run: octile MAP < scenarios
#include <algorithm>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Entry {
  double estimate, paid;
  int row, col;
  bool operator<(const Entry& other) const { return estimate != other.estimate ? estimate > other.estimate : paid < other.paid; }
};

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ifstream file(argv[1]);
  std::string skip;
  int n, m;
  file >> skip >> skip >> skip >> n >> skip >> m >> skip;
  std::vector<std::string> grid(n);
  for (auto& row : grid) file >> row;
  auto open = [&](int r, int c) { return r >= 0 && r < n && c >= 0 && c < m && grid[r][c] == '.'; };

  std::vector<double> least(size_t(n) * m);
  std::vector<int> visit(least.size()); // the scenario for which least holds
  std::getline(std::cin, skip);
  std::cout << std::setprecision(12);
  for (int number = 1, r0, c0, r1, c1; std::cin >> skip >> skip >> skip >> skip >> c0 >> r0 >> c1 >> r1 >> skip; number++) {
    std::priority_queue<Entry> heap;
    auto offer = [&](int r, int c, double paid) {
      if (visit[r * m + c] == number && least[r * m + c] <= paid + 1e-9) return;
      visit[r * m + c] = number, least[r * m + c] = paid;
      auto [low, high] = std::minmax({std::abs(r - r1), std::abs(c - c1)});
      heap.push({paid + high - low + low * M_SQRT2, paid, r, c});
    };
    double cost = -1;
    for (offer(r0, c0, 0); !heap.empty() && cost < 0;) {
      const Entry e = heap.top();
      heap.pop();
      if (e.row == r1 && e.col == c1) cost = e.paid;
      if (e.paid > least[e.row * m + e.col]) continue;
      for (int r = e.row - 1; r <= e.row + 1; r++)
        for (int c = e.col - 1; c <= e.col + 1; c++)
          if (open(r, c) && open(r, e.col) && open(e.row, c)) offer(r, c, e.paid + (r != e.row && c != e.col ? M_SQRT2 : 1));
    }
    std::cout << cost << '\n';
  }
}
