package link

import (
	"encoding/json"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"
)

// maxPayloadSize is where inflating stops: three texts at their limit, and room for JSON's escapes.
const maxPayloadSize = 4 * maxTextBytes

// fields are a link's JSON. It is no struct, because that would take `Policy` for `policy`.
type fields map[string]any

func parseFields(payload []byte) (fields, error) {
	var value any
	if !utf8.Valid(payload) || json.Unmarshal(payload, &value) != nil {
		return nil, errAltered
	}
	object, isObject := value.(map[string]any)
	if !isObject {
		return nil, damaged("it holds no scenario")
	}
	return object, nil
}

// namedText is a field, and where its text goes.
type namedText struct {
	name string
	into *string
}

// read leaves a text empty if it is absent or null. Other keys are ignored.
func (f fields) read(texts []namedText) error {
	for _, wanted := range texts {
		text, isText := f[wanted.name].(string)
		if !isText && f[wanted.name] != nil {
			return damaged("its " + wanted.name + " is not text")
		}
		if len(text) > maxTextBytes {
			return errTooLarge
		}
		*wanted.into = text
	}
	return nil
}

var (
	halfEscape = regexp.MustCompile(`(?i)%[0-9a-f]?$`)
	lineBreaks = strings.NewReplacer("\t", "", "\r", "", "\n", "")
)

// tidy undoes what prose and mail do to base64 or a name: escapes, wrapped lines, closing punctuation.
func tidy(payload string) (string, error) {
	text, err := unescape(halfEscape.ReplaceAllString(payload, ""))
	return lineBreaks.Replace(strings.TrimRight(text, "=.,;:!?…)]>'\"`")), err
}

// unescape is JavaScript's decodeURIComponent.
func unescape(escaped string) (string, error) {
	text, err := url.PathUnescape(escaped)
	if err != nil || !utf8.ValidString(text) {
		return "", errAltered
	}
	return text, nil
}
