package term

import (
	"strconv"
	"strings"
)

// Span is a stretch of one of the engine's sentences.
type Span struct {
	Text   string
	IsCode bool
}

// Spans splits a sentence at its CommonMark code spans. No other markup has a meaning.
func Spans(sentence string) (spans []Span) {
	plainFrom := 0
	for start, end := nextFence(sentence, 0); start < end; start, end = nextFence(sentence, end) {
		closing, closed := nextFence(sentence, end)
		for closing < closed && closed-closing != end-start {
			closing, closed = nextFence(sentence, closed)
		}
		if closing == closed {
			continue
		}
		spans = append(spans, Span{Text: sentence[plainFrom:start]}, Span{Text: unpadded(sentence[end:closing]), IsCode: true})
		plainFrom = closed
		end = closed
	}
	return append(spans, Span{Text: sentence[plainFrom:]})
}

// nextFence finds a run of backticks. It is empty if there is none.
func nextFence(text string, from int) (start, end int) {
	distance := strings.IndexByte(text[from:], '`')
	if distance < 0 {
		return len(text), len(text)
	}
	start = from + distance
	return start, len(text) - len(strings.TrimLeft(text[start:], "`"))
}

func unpadded(code string) string {
	if strings.TrimSpace(code) != "" && code[0] == ' ' && code[len(code)-1] == ' ' {
		return code[1 : len(code)-1]
	}
	return code
}

// Sentence is one of the engine's sentences. Its values keep their backticks, which show their ends without colour.
func Sentence(text string) string {
	var out strings.Builder
	for _, span := range Spans(strings.ReplaceAll(text, "\n", " ")) {
		if span.IsCode {
			out.WriteString(Styled(Cyan, "`"+span.Text+"`"))
		} else {
			out.WriteString(Inert(span.Text))
		}
	}
	return out.String()
}

// Number is "1,200".
func Number(amount int) string {
	digits := strconv.Itoa(amount)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count is "1 rule", or "1,200 rules".
func Count(amount int, noun string) string {
	if amount != 1 {
		noun += "s"
	}
	return Number(amount) + " " + noun
}
