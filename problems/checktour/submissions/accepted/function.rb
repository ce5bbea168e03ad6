# @param {Integer[][]} grid
# @return {Boolean}
def check_valid_grid(grid)
  path = grid.flatten.each_with_index.sort.map { |_, index| index.divmod(grid.size) }
  path.first == [0, 0] && path.each_cons(2).all? { |(a, b), (c, d)| ((a - c) * (b - d)).abs == 2 }
end
