package logging

import (
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/go-hclog"
)

// A jsonLogger writes a verdict's record by itself, in hclog's JSON format.
// hclog goes through a map and reflection, which costs more than the verdict.
// Any other record is left to hclog.
type jsonLogger struct {
	hclog.Logger
	out *delayedWriter
}

var recordBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (l *jsonLogger) Info(message string, args ...any) {
	if !l.IsInfo() {
		return
	}
	buffer := recordBuffers.Get().(*[]byte)
	defer recordBuffers.Put(buffer)
	record, isSimple := l.appendRecord((*buffer)[:0], message, args)
	*buffer = record
	if isSimple {
		_, _ = l.out.Write(record)
	} else {
		l.Logger.Info(message, args...)
	}
}

// appendRecord reports false unless args are keys with strings and durations.
func (l *jsonLogger) appendRecord(record []byte, message string, args []any) ([]byte, bool) {
	record = appendQuoted(append(record, `{"@level":"info","@message":`...), message)
	record = appendQuoted(append(record, `,"@module":`...), l.Name())
	record = time.Now().AppendFormat(append(record, `,"@timestamp":"`...), hclog.TimeFormatJSON)
	record = append(record, '"')
	for ; len(args) >= 2; args = args[2:] {
		key, isString := args[0].(string)
		if !isString {
			return record, false
		}
		record = append(appendQuoted(append(record, ','), key), ':')
		switch value := args[1].(type) {
		case string:
			record = appendQuoted(record, value)
		case time.Duration:
			record = strconv.AppendInt(record, int64(value), 10)
		default:
			return record, false
		}
	}
	return append(record, "}\n"...), len(args) == 0
}

func appendQuoted(record []byte, text string) []byte {
	record, _ = jsontext.AppendQuote(record, text) // what is not UTF-8 is replaced
	return record
}
