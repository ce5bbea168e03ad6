package testenv

import "strings"

// Polygon is a standard package of Polygon's for adding two numbers. Its first test is
// manual and worth 30 points. The other two are generated, and worth 70 together.
var Polygon = Files{
	"problem.xml": `<?xml version="1.0" encoding="utf-8"?>
<problem>
  <names><name language="russian" value="Сумма"/><name language="english" value="Sum"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>2000</time-limit><memory-limit>268435456</memory-limit><test-count>3</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test group="small" method="manual" points="30" sample="true"/>
        <test cmd="gen 40 2" group="large" method="generated" points="70"/>
        <test cmd="gen 41 2" group="large" method="generated"/>
      </tests>
      <groups>
        <group name="small" points-policy="each-test"/>
        <group name="large" points-policy="complete-group"><dependencies><dependency group="small"/></dependencies></group>
      </groups>
    </testset>
  </judging>
  <files><executables><executable><source path="files/gen.py"/></executable></executables></files>
  <assets>
    <checker><source path="files/check.py"/><testset><test-count>0</test-count></testset></checker>
    <validators><validator><source path="files/val.py"/></validator></validators>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/three.py"/></solution>
      <solution tag="main"><source path="solutions/main.py"/></solution>
      <solution tag="do-not-run"><source path="solutions/lost.py"/></solution>
    </solutions>
  </assets>
</problem>`,
	"tests/01":           "1 2\r\n",
	"files/gen.py":       "import sys; print(*sys.argv[1:])",
	"files/val.py":       "import re, sys; assert sys.argv[1:4] == ['--testset', 'tests', '--group'] and re.fullmatch(rb'\\d+ \\d+\\n', sys.stdin.buffer.read())",
	"files/check.py":     "import sys; sys.exit(open(sys.argv[2], 'rb').read().split() != open(sys.argv[3], 'rb').read().split())",
	"solutions/main.py":  "print(sum(map(int, input().split())))",
	"solutions/three.py": "print(3)",
}

// PolygonTests makes a full package of [Polygon].
var PolygonTests = Files{"tests/01.a": "3\r\n", "tests/02": "40 2\n", "tests/02.a": "42\n", "tests/03": "41 2\n", "tests/03.a": "43\n"}

// PolygonWith returns [Polygon]'s problem.xml with each old text replaced by the new one after it.
func PolygonWith(oldAndNew ...string) Files {
	return Files{"problem.xml": strings.NewReplacer(oldAndNew...).Replace(Polygon["problem.xml"])}
}
