package yamlnode

import (
	"encoding/json"
	"iter"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/report"
)

// Documents reads a text of any length one document at a time, without problems. Parsing takes
// about fifty times a document's size, so a caller that keeps no node needs little memory.
func Documents(source report.Source, text string) iter.Seq[Text] {
	return func(yield func(Text) bool) {
		chunks, _ := split(source, withoutLoneReturns(text))
		for _, document := range chunks {
			if !yield(document.read(source)) {
				return
			}
		}
	}
}

// Objects is Documents, but reads a List one item at a time, since a cluster's dump is one List.
func Objects(source report.Source, text string) iter.Seq[Text] {
	return func(yield func(Text) bool) {
		chunks, _ := split(source, withoutLoneReturns(text))
		for _, document := range chunks {
			if !document.yieldItems(source, yield) {
				return
			}
		}
	}
}

func (c chunk) read(source report.Source) Text {
	allowance := allowanceFor(c.text)
	document := parse(source, c.text, allowance)
	document.LinesAbove = c.linesAbove
	if report.HasError(document.problems) || allowance.plus(document.size).exceedsLimit() {
		return Text{Unreadable: true}
	}
	return Text{Objects: appendObjects(nil, document.Root)}
}

// yieldItems reads each item of a List in the List's own frame, as if it were the only one.
func (c chunk) yieldItems(source report.Source, yield func(Text) bool) (goOn bool) {
	items, emptyList := itemsOf(c.text)
	if len(items) < 2 {
		return yield(c.read(source))
	}
	above, below := c.text[:items[0].start], c.text[items[len(items)-1].end:]
	if !isFrameOfList(above + emptyList + below) {
		return yield(c.read(source))
	}
	linesAbove, lastStart, yielded := c.linesAbove, items[0].start, 0
	for _, item := range items {
		linesAbove += strings.Count(c.text[lastStart:item.start], "\n")
		lastStart = item.start
		read := chunk{text: above + c.text[item.start:item.end] + below, linesAbove: linesAbove}.read(source)
		if read.Unreadable { // it may have an alias of another item's value
			rest := c.read(source)
			rest.Objects = rest.Objects[min(yielded, len(rest.Objects)):]
			return yield(rest)
		}
		yielded += len(read.Objects)
		if !yield(read) {
			return false
		}
	}
	return true
}

// longestFrame bounds what is read again around each item.
const longestFrame = 4 << 10

// isFrameOfList is false if objects remain without the items, or if an item could set an anchor anew.
func isFrameOfList(frame string) bool {
	if len(frame) > longestFrame || strings.Contains(frame, "&") {
		return false
	}
	read := chunk{text: frame}.read(report.SourceRequest)
	return !read.Unreadable && len(read.Objects) == 0
}

// stretch is some bytes of a text.
type stretch struct{ start, end int }

// itemsOf finds the entries of a document's `items`, and says what can stand in place of them all.
func itemsOf(document string) (items []stretch, emptyList string) {
	if items := itemsOfJSON(document); items != nil {
		return items, ""
	}
	return itemsOfYAML(document), " []\n"
}

func itemsOfJSON(document string) (items []stretch) {
	decoder := json.NewDecoder(strings.NewReader(document))
	takes := func(want json.Token) bool {
		token, _ := decoder.Token()
		return token == want
	}
	if !takes(json.Delim('{')) {
		return nil
	}
	var value json.RawMessage
	for !takes("items") {
		if decoder.Decode(&value) != nil {
			return nil
		}
	}
	if !takes(json.Delim('[')) {
		return nil
	}
	for decoder.More() {
		if decoder.Decode(&value) != nil {
			return nil
		}
		end := int(decoder.InputOffset())
		items = append(items, stretch{end - len(value), end})
	}
	return items
}

var firstItem = lazy.Regexp(`(?m)^items: *\r?\n( *- )`)

func itemsOfYAML(document string) (items []stretch) {
	match := firstItem().FindStringSubmatchIndex(document)
	if match == nil {
		return nil
	}
	at := match[2]
	dash := document[at:match[3]]
	for line := range strings.Lines(document[at:]) {
		switch {
		case strings.HasPrefix(line, dash):
			items = append(items, stretch{start: at})
		case !strings.ContainsAny(line[:1], " #\r\n"):
			return items
		}
		at += len(line)
		items[len(items)-1].end = at
	}
	return items
}
