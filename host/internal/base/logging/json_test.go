package logging

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-hclog"
)

func TestJSONRecordsAreThoseOfHclog(t *testing.T) {
	decode := func(t *testing.T, text *bytes.Buffer) map[string]any {
		var record map[string]any
		if err := json.Unmarshal(text.Bytes(), &record); err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		if _, err := time.Parse(hclog.TimeFormatJSON, fmt.Sprint(record["@timestamp"])); err != nil {
			t.Error(err)
		}
		delete(record, "@timestamp")
		return record
	}
	for name, args := range map[string][]any{
		"a verdict":               {Problem, "p", Duration, time.Second},
		"text that needs quoting": {Submission, "\"<\\\n\x00\xff×"},
		"another kind of value":   {PID, 7, Error, errors.New("no")},
		"a key without a value":   {Problem},
	} {
		t.Run(name, func(t *testing.T) {
			var got, want bytes.Buffer
			log, flush, err := New(&got, "arbiter", "info", "json")
			if err != nil {
				t.Fatal(err)
			}
			log.Info("judged", args...)
			flush()
			hclog.New(&hclog.LoggerOptions{Name: "arbiter", Output: &want, JSONFormat: true}).Info("judged", args...)
			if diff := cmp.Diff(decode(t, &want), decode(t, &got)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
