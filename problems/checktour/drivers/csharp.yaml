# A Main that reads no input is its author's own test. It is put aside by cutting its name to "Ma".
- match: '(?s)\bclass\b.*\bCheckValidGrid\b'
  unless: '\b(ReadLine|ReadToEnd|OpenStandardInput)\b|\bConsole\s*\.\s*(In|Read)\b'
  remove: '(\b(?:void|int|Task|Task<int>)\s+Ma)in\b'
  before: &imports |
    using System; using System.Collections; using System.Collections.Generic; using System.Linq;
    using System.Numerics; using System.Text; using System.Text.RegularExpressions;
    #line 1 "solution.cs"
  after: &main |
    #line 1 "driver.cs"
    static class ArbiterDriver {
        // Top-level statements would take the place of Main, so the driver starts before them.
    #if NET
        [System.Runtime.CompilerServices.ModuleInitializer]
    #endif
        internal static void Main() {
            int[][] grid = Console.In.ReadToEnd().Split(']')
                .Select(row => row.Split("[, \r\n".ToCharArray(), StringSplitOptions.RemoveEmptyEntries).Select(cell => int.Parse(cell)).ToArray())
                .Where(row => row.Length > 0).ToArray();
            // What the solution prints goes to standard error.
            var answer = Console.Out;
            Console.SetOut(Console.Error);
            // The method may be in any class. That of Solution comes first.
            const System.Reflection.BindingFlags any = System.Reflection.BindingFlags.Public | System.Reflection.BindingFlags.NonPublic
                | System.Reflection.BindingFlags.Instance | System.Reflection.BindingFlags.Static;
            var method = typeof(ArbiterDriver).Assembly.GetTypes().OrderBy(type => type.Name != "Solution")
                .Select(type => type.GetMethod("CheckValidGrid", any, null, new[] { typeof(int[][]) }, null))
                .First(found => found != null && !found.IsAbstract);
            var receiver = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true);
            var check = (Func<int[][], bool>)Delegate.CreateDelegate(typeof(Func<int[][], bool>), receiver, method);
            answer.WriteLine(check(grid) ? "true" : "false");
            Environment.Exit(0);
        }
    }

# The method alone.
- match: '\bCheckValidGrid\b'
  unless: '\b(class|using|ReadLine|ReadToEnd|OpenStandardInput)\b'
  before: [*imports, 'class Solution { ']
  after: ["}\n", *main]
