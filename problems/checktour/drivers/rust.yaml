# A main that reads no input is its author's own test. It is put aside by cutting its name to "ma".
- match: '(?s)\bimpl\s+Solution\b.*\bfn\s+check_valid_grid\s*\(\s*&(mut\s+)?self\b'
  unless: &reads '\b(stdin|from_raw_fd|read_to_string|proconio)\b|\bFile\s*::\s*open\b'
  remove: &own-main '(\bfn\s+ma)in\b'
  after:
    # What a glob imports gives way to the solution's own items.
    - &start |
      mod arbiter_defaults { pub struct Solution; pub use std::{cmp::{self, max, min, Ordering, Reverse}, collections::*}; }
      #[allow(unused_imports)]
      use arbiter_defaults::*;
      fn main() {
          use std::{io::Write, os::fd::FromRawFd};
          extern "C" { fn dup(fd: i32) -> i32; fn dup2(from: i32, to: i32) -> i32; }
          let text = std::io::read_to_string(std::io::stdin()).unwrap();
          let cells: Vec<i32> = text.split(|c: char| !c.is_ascii_digit()).filter_map(|cell| cell.parse().ok()).collect();
          let grid: Vec<Vec<i32>> = cells.chunks((cells.len() as f64).sqrt() as usize).map(|row| row.to_vec()).collect();
          // What the solution prints goes to standard error.
          let mut answer = unsafe { let own = dup(1); dup2(2, 1); std::fs::File::from_raw_fd(own) };
    - "    let is_valid = Solution {}.check_valid_grid(grid);\n"
    - &end |2
          writeln!(answer, "{}", is_valid).unwrap();
      }

- match: '(?s)\bimpl\s+Solution\b.*\bfn\s+check_valid_grid\b'
  unless: *reads
  remove: *own-main
  after: [*start, "    let is_valid = Solution::check_valid_grid(grid);\n", *end]

- match: '\bfn\s+check_valid_grid\s*\(\s*\w+\s*:\s*&'
  unless: *reads
  remove: *own-main
  after: [*start, "    let is_valid = check_valid_grid(&mut { grid });\n", *end]

- match: '\bfn\s+check_valid_grid\b'
  unless: *reads
  remove: *own-main
  after: [*start, "    let is_valid = check_valid_grid(grid);\n", *end]
