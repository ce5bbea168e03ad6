package host

import (
	"encoding/json"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// appendResult writes what encoding/json would for an output's result, with the
// id first. By reflection, this took a fifth of a batch's time.
func appendResult(text, id []byte, r *Result) []byte {
	quoted := func(key, value string) {
		text, _ = jsontext.AppendQuote(append(text, key...), value) // what is not UTF-8 is replaced
	}
	number := func(key string, value *float64) {
		text = append(text, key...)
		if value == nil {
			text = append(text, "null"...)
		} else {
			text = strconv.AppendFloat(text, *value, 'f', -1, 64)
		}
	}
	text = append(text, '{')
	if id != nil {
		text = append(append(append(text, `"id":`...), id...), ',')
	}
	quoted(`"problem":`, r.Problem)
	quoted(`,"case":`, r.Case)
	quoted(`,"verdict":`, string(r.Verdict))
	text = strconv.AppendBool(append(text, `,"accepted":`...), r.Accepted)
	number(`,"score":`, r.Score)
	number(`,"max_score":`, r.MaxScore)
	quoted(`,"code":`, r.Code)
	quoted(`,"message":`, r.Message)
	if r.JuryNote != "" {
		quoted(`,"jury_note":`, r.JuryNote)
	}
	if r.Figure != nil {
		figure, _ := json.Marshal(r.Figure) // strings cannot fail
		text = append(append(text, `,"figure":`...), figure...)
	}
	return append(text, "}\n"...)
}
