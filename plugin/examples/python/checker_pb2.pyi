from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
OUTCOME_ACCEPTED: Outcome
OUTCOME_ERROR: Outcome
OUTCOME_FRACTIONAL: Outcome
OUTCOME_REJECTED: Outcome
OUTCOME_SCORED: Outcome
OUTCOME_UNREADABLE: Outcome
OUTCOME_UNSPECIFIED: Outcome

class Case(_message.Message):
    __slots__ = ["explain", "output", "test"]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_FIELD_NUMBER: _ClassVar[int]
    TEST_FIELD_NUMBER: _ClassVar[int]
    explain: bool
    output: Data
    test: int
    def __init__(self, test: _Optional[int] = ..., output: _Optional[_Union[Data, _Mapping]] = ..., explain: bool = ...) -> None: ...

class CheckRequest(_message.Message):
    __slots__ = ["cases", "tests"]
    CASES_FIELD_NUMBER: _ClassVar[int]
    TESTS_FIELD_NUMBER: _ClassVar[int]
    cases: _containers.RepeatedCompositeFieldContainer[Case]
    tests: _containers.RepeatedCompositeFieldContainer[Test]
    def __init__(self, tests: _Optional[_Iterable[_Union[Test, _Mapping]]] = ..., cases: _Optional[_Iterable[_Union[Case, _Mapping]]] = ...) -> None: ...

class CheckResponse(_message.Message):
    __slots__ = ["results"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Result]
    def __init__(self, results: _Optional[_Iterable[_Union[Result, _Mapping]]] = ...) -> None: ...

class Data(_message.Message):
    __slots__ = ["content", "path"]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    path: bytes
    def __init__(self, content: _Optional[bytes] = ..., path: _Optional[bytes] = ...) -> None: ...

class DescribeRequest(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class DescribeResponse(_message.Message):
    __slots__ = ["capabilities", "name"]
    CAPABILITIES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    capabilities: _containers.RepeatedScalarFieldContainer[str]
    name: str
    def __init__(self, name: _Optional[str] = ..., capabilities: _Optional[_Iterable[str]] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ["code", "figure_svg", "figure_text", "message", "note", "outcome", "score"]
    CODE_FIELD_NUMBER: _ClassVar[int]
    FIGURE_SVG_FIELD_NUMBER: _ClassVar[int]
    FIGURE_TEXT_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    code: str
    figure_svg: str
    figure_text: str
    message: str
    note: str
    outcome: Outcome
    score: float
    def __init__(self, outcome: _Optional[_Union[Outcome, str]] = ..., code: _Optional[str] = ..., message: _Optional[str] = ..., note: _Optional[str] = ..., score: _Optional[float] = ..., figure_text: _Optional[str] = ..., figure_svg: _Optional[str] = ...) -> None: ...

class Test(_message.Message):
    __slots__ = ["answer", "args", "input"]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    ARGS_FIELD_NUMBER: _ClassVar[int]
    INPUT_FIELD_NUMBER: _ClassVar[int]
    answer: Data
    args: _containers.RepeatedScalarFieldContainer[str]
    input: Data
    def __init__(self, input: _Optional[_Union[Data, _Mapping]] = ..., answer: _Optional[_Union[Data, _Mapping]] = ..., args: _Optional[_Iterable[str]] = ...) -> None: ...

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
