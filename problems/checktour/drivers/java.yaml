# LeetCode also supplies a Pair, which a solution gets unless it has its own.
# No class of the solution stays public, so that the driver's main is the one to start.
- match: '(?s)\bclass\b.*(\bcheckValidGrid\b.*\bPair\s*<|\bPair\s*<.*\bcheckValidGrid\b)'
  unless: '\bSystem\s*\.\s*in\b|\bFileDescriptor\b|\bFile(InputStream|Reader)\b|\b(class|record)\s+Pair\b'
  remove: &public '(?m)^\s*package\s+[\w.]+\s*;|^\s*import\s+javafx\.util\.\S+;|\bpublic(\s+(?:final\s+|abstract\s+)?(?:class|interface|enum|record)\s)'
  before: &imports 'import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; '
  after:
    - |
      class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
          Pair(K key, V value) { super(key, value); }
      }
    - &main |
      public class ArbiterDriver {
          public static void main(String[] args) throws Throwable {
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
              java.lang.reflect.Method method = find();
              method.setAccessible(true);
              try {
                  answer.println(method.invoke(receiver(method), (Object) grid));
              } catch (java.lang.reflect.InvocationTargetException e) {
                  throw e.getCause();
              }
          }

          // The method may be in any class. That of Solution comes first.
          static java.lang.reflect.Method find() throws Exception {
              String[] files = new java.io.File(ArbiterDriver.class.getResource("ArbiterDriver.class").toURI()).getParentFile().list();
              java.util.Arrays.sort(files);
              java.lang.reflect.Method found = null;
              for (String file : files) {
                  if (!file.endsWith(".class")) continue;
                  Class<?> type = Class.forName(file.substring(0, file.lastIndexOf('.')), false, ArbiterDriver.class.getClassLoader());
                  for (java.lang.reflect.Method method : type.getDeclaredMethods()) {
                      boolean fits = method.getName().equals("checkValidGrid")
                          && java.util.Arrays.equals(method.getParameterTypes(), new Class<?>[] {int[][].class})
                          && !java.lang.reflect.Modifier.isAbstract(method.getModifiers());
                      if (fits && (found == null || type.getSimpleName().equals("Solution"))) found = method;
                  }
              }
              if (found == null) throw new NoSuchMethodException("no class has checkValidGrid(int[][])");
              return found;
          }

          static Object receiver(java.lang.reflect.Method method) throws Exception {
              if (java.lang.reflect.Modifier.isStatic(method.getModifiers())) return null;
              java.lang.reflect.Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
              constructor.setAccessible(true);
              return constructor.newInstance();
          }
      }

- match: '(?s)\bclass\b.*\bcheckValidGrid\b'
  unless: '\bSystem\s*\.\s*in\b|\bFileDescriptor\b|\bFile(InputStream|Reader)\b'
  remove: *public
  before: *imports
  after: *main

# The method alone.
- match: '\bcheckValidGrid\b'
  unless: '\b(class|import)\b'
  before: [*imports, 'class Solution { ']
  after: ["}\n", *main]
