# LeetCode also supplies a Pair, which a solution gets unless it has its own.
- match: '(?s)\bclass\s+Solution\b.*\bPair\s*<'
  unless: '\bSystem\s*\.\s*in\b|\b(class|record)\s+Pair\b'
  remove: '(?m)^\s*package\s+[\w.]+\s*;|^\s*import\s+javafx\.util\.\S+;|\bpublic(?:\s+final)?(\s+class\s+Solution\b)'
  before: &imports 'import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; '
  after:
    - |
      class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
          Pair(K key, V value) { super(key, value); }
      }
    - &main |
      public class ArbiterDriver {
          public static void main(String[] args) throws Exception {
              String[] rows = new String(System.in.readAllBytes()).replaceAll("\\s|\\[\\[|\\]\\]", "").split("\\],\\[");
              int[][] grid = new int[rows.length][];
              for (int r = 0; r < rows.length; r++) {
                  String[] cells = rows[r].split(",");
                  grid[r] = new int[cells.length];
                  for (int c = 0; c < cells.length; c++) grid[r][c] = Integer.parseInt(cells[c]);
              }
              // What the solution prints goes to standard error.
              java.io.PrintStream answer = System.out;
              System.setOut(System.err);
              answer.println(new Solution().checkValidGrid(grid));
          }
      }

- match: '(?s)\bclass\s+Solution\b.*\bcheckValidGrid\b'
  unless: '\bSystem\s*\.\s*in\b'
  remove: '(?m)^\s*package\s+[\w.]+\s*;|\bpublic(?:\s+final)?(\s+class\s+Solution\b)'
  before: *imports
  after: *main
