- match: '(?s)\bclass\s+Solution\b.*\bcheckValidGrid\b'
  unless: '\bSystem\s*\.\s*in\b'
  remove: '(?m)^\s*package\s+[\w.]+\s*;|\bpublic(?:\s+final)?(\s+class\s+Solution\b)'
  before: 'import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; '
  after: |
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
