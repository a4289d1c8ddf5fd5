package input

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"

	"whymatch/engine/report"
)

// rangeFields is a report.Range as JSON. No string can hold it, since its quotes would be escaped, and
// no object of a user can, since a map's keys are sorted.
var rangeFields = regexp.MustCompile(`"source":"(policy|request|cluster)","line":(\d+),"column":(\d+),"endLine":(\d+)`)

// JSON is a value on one line, in which every range also has its `file` and `fileLine`.
func (in Input) JSON(value any) json.RawMessage {
	plain := Marshal(value)
	located := make([]byte, 0, len(plain)+len(plain)/4)
	done := 0
	for _, match := range rangeFields.FindAllSubmatchIndex(plain, -1) {
		number := func(group int) int {
			n, _ := strconv.Atoi(string(plain[match[2*group]:match[2*group+1]]))
			return n
		}
		at := report.Range{Source: report.Source(plain[match[2]:match[3]]), Line: number(2), Column: number(3), EndLine: number(4)}
		located = append(located, plain[done:match[0]]...)
		located = in.appendRange(located, at)
		done = match[1]
	}
	return append(located, plain[done:]...)
}

func (in Input) appendRange(fields []byte, at report.Range) []byte {
	if where := in.Locate(at); where.File != "" {
		fields = append(fields, `"file":`...)
		fields = append(fields, Marshal(where.File)...)
		fields = appendNumber(fields, "fileLine", where.Line)
		fields = append(fields, ',')
	}
	above := 0
	if at.Source == report.SourceRequest {
		above = in.requestLinesAbove
	}
	fields = append(fields, `"source":"`+at.Source+`"`...)
	fields = appendNumber(fields, "line", at.Line+above)
	fields = appendNumber(fields, "column", at.Column)
	return appendNumber(fields, "endLine", at.EndLine+above)
}

func appendNumber(fields []byte, name string, number int) []byte {
	return strconv.AppendInt(append(fields, `,"`+name+`":`...), int64(number), 10)
}

// Marshal is json.Marshal for our own types, which leaves <, > and & as they are.
func Marshal(value any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
