// The textbook searches for "N M" mazes. It prints the least cost of each, or -1.
//   moves terrain   Dijkstra's search from corner to corner, with a binary heap. A digit is what its cell costs, and 0 is a wall.
//   moves ice       breadth-first search in which a move slides over i until # or other ground stops it.
//   moves boxes     breadth-first search over the player and the boxes of a walled level of up to 128 cells.
// Build: g++ -O2 -o moves moves.cpp
#include <iostream>
#include <queue>
#include <string>
#include <unordered_set>
#include <vector>

using Grid = std::vector<std::string>;
static const int step[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static int terrain(const Grid& grid, int n, int m) {
  std::vector<int> best(size_t(n) * m, 1 << 30);
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> heap;
  for (heap.emplace(best[0] = 0, 0); !heap.empty();) {
    auto [cost, at] = heap.top();
    heap.pop();
    if (cost > best[at]) continue;
    if (at == n * m - 1) return cost;
    for (const auto& d : step) {
      int r = at / m + d[0], c = at % m + d[1];
      if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] == '0') continue;
      if (int next = cost + grid[r][c] - '0'; next < best[r * m + c]) heap.emplace(best[r * m + c] = next, r * m + c);
    }
  }
  return -1;
}

static int ice(const Grid& grid, int n, int m) {
  auto open = [&](int r, int c) { return r >= 0 && r < n && c >= 0 && c < m && grid[r][c] != '#'; };
  std::vector<int> moves(size_t(n) * m, -1);
  std::queue<int> todo({0});
  for (moves[0] = 0; !todo.empty(); todo.pop()) {
    const int at = todo.front();
    if (at == n * m - 1) return moves[at];
    for (const auto& d : step) {
      int r = at / m, c = at % m;
      while (open(r + d[0], c + d[1]) && grid[r += d[0]][c += d[1]] == 'i') {}
      if (moves[r * m + c] < 0) moves[r * m + c] = moves[at] + 1, todo.push(r * m + c);
    }
  }
  return -1;
}

struct Warehouse {
  unsigned __int128 boxes;
  int player;
  bool operator==(const Warehouse& other) const { return boxes == other.boxes && player == other.player; }
  size_t operator()(const Warehouse& w) const { return size_t(w.boxes >> 64) * 1000003 + size_t(w.boxes) * 257 + w.player; }
};

static int boxes(const Grid& grid, int n, int m) {
  auto bit = [](int at) { return static_cast<unsigned __int128>(1) << at; };
  auto cells = [&](std::string symbols) {
    unsigned __int128 set = 0;
    for (int at = 0; at < n * m; at++)
      if (symbols.find(grid[at / m][at % m]) != symbols.npos) set |= bit(at);
    return set;
  };
  const auto walls = cells("#"), targets = cells(".*+");
  Warehouse first{cells("$*"), 0};
  while (bit(first.player) != cells("@+")) first.player++;
  std::unordered_set<Warehouse, Warehouse> seen{first};
  std::queue<std::pair<Warehouse, int>> todo({{first, 0}});
  for (; !todo.empty(); todo.pop()) {
    const auto [here, moves] = todo.front();
    if (here.boxes == targets) return moves;
    for (const auto& d : step) {
      const int to = here.player + d[0] * m + d[1], beyond = 2 * to - here.player;
      const bool pushes = here.boxes & bit(to);
      if (walls & bit(to) || (pushes && (walls | here.boxes) & bit(beyond))) continue;
      const Warehouse there{pushes ? here.boxes ^ bit(to) ^ bit(beyond) : here.boxes, to};
      if (seen.insert(there).second) todo.emplace(there, moves + 1);
    }
  }
  return -1;
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::string family = argv[1];
  std::ios::sync_with_stdio(false);
  for (int n, m; std::cin >> n >> m;) {
    Grid grid(n);
    for (auto& row : grid) std::cin >> row;
    std::cout << (family == "ice" ? ice : family == "boxes" ? boxes : terrain)(grid, n, m) << '\n';
  }
}
