- match: '(?s)\bimpl\s+Solution\b.*\bfn\s+check_valid_grid\b'
  unless: '\bfn\s+main\s*\('
  remove: '(?m)^[ \t]*(?:pub\s+)?struct\s+Solution\s*(?:;|\{\s*\})'
  after: |
    struct Solution;
    extern "C" { fn dup(fd: i32) -> i32; fn dup2(from: i32, to: i32) -> i32; }
    fn main() {
        use std::{io::Write, os::fd::FromRawFd};
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let cells: Vec<i32> = text.split(|c: char| !c.is_ascii_digit()).filter_map(|cell| cell.parse().ok()).collect();
        let grid = cells.chunks((cells.len() as f64).sqrt() as usize).map(|row| row.to_vec()).collect();
        // What the solution prints goes to standard error.
        let mut answer = unsafe { let own = dup(1); dup2(2, 1); std::fs::File::from_raw_fd(own) };
        writeln!(answer, "{}", Solution::check_valid_grid(grid)).unwrap();
    }
