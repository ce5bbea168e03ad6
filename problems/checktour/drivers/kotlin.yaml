# A main that reads no input is its author's own test. It is put aside by cutting its name to "ma".
- match: '\bfun\s+checkValidGrid\b'
  unless: '\b(readLine|readln\w*|FileDescriptor|FileInputStream|FileReader)\b|\bSystem\s*\.\s*`in`'
  remove: '(?m)^[ \t]*package\s+[\w.`]+;?|^[ \t]*@file:.*|(\bfun\s+ma)in\b'
  before: 'import java.util.*; import java.math.*; import kotlin.math.*; '
  after: |
    fun main() {
        val rows = System.`in`.bufferedReader().readText().split(']').map { row -> row.filter { it.isDigit() || it == ',' }.trim(',') }
        val grid = rows.filter { it != "" }.map { row -> row.split(',').map { it.toInt() }.toIntArray() }.toTypedArray()
        // What the solution prints goes to standard error.
        val answer = System.out
        System.setOut(System.err)
        // The function may be free, or in any class or object. That of Solution comes first.
        val own = java.io.File(object {}.javaClass.protectionDomain.codeSource.location.toURI())
        val files = own.list()?.toList() ?: java.util.zip.ZipFile(own).entries().toList().map { it.name }
        val methods = files.filter { it.endsWith(".class") && '/' !in it }
            .flatMap { Class.forName(it.removeSuffix(".class"), false, object {}.javaClass.classLoader).declaredMethods.toList() }
            .filter { it.name == "checkValidGrid" && it.parameterTypes.toList() == listOf(grid.javaClass) }
            .filter { !java.lang.reflect.Modifier.isAbstract(it.modifiers) }
        val method = methods.find { it.declaringClass.name == "Solution" } ?: methods.firstOrNull() ?: error("there is no checkValidGrid(Array<IntArray>)")
        method.isAccessible = true
        try {
            val isFree = java.lang.reflect.Modifier.isStatic(method.modifiers)
            val receiver = if (isFree) null else method.declaringClass.getDeclaredConstructor().apply { isAccessible = true }.newInstance()
            answer.println(method.invoke(receiver, grid as Any))
        } catch (e: java.lang.reflect.InvocationTargetException) {
            throw e.targetException
        }
    }
