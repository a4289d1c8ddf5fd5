package yamlnode

import (
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// typedValue returns what kubectl reads a doubtful scalar as. It follows YAML 1.1, where `on`, `no` and `010`
// are not strings, and then goes through JSON, which has no dates and one kind of number.
func typedValue(y *yaml.Node) (value any, err error) {
	if value, isObvious := obvious(y.Value); isObvious && y.Style == 0 {
		return value, nil
	}
	// The parser knows YAML 1.1's words for true and false only when it is asked for a boolean.
	var truth bool
	word := yaml.Node{Kind: yaml.ScalarNode, Value: y.Value}
	if (y.Style == 0 || y.Tag == "!!bool") && word.ShortTag() == "!!str" && word.Decode(&truth) == nil {
		return truth, nil
	}
	if err := y.Decode(&value); err != nil {
		return nil, err
	}
	switch typed := value.(type) {
	case time.Time:
		return y.Value, nil
	case string:
		return string([]rune(typed)), nil // `!!binary` may hold what is not UTF-8
	case int:
		return int64(typed), nil
	case uint64:
		return float64(typed), nil
	case float64:
		if whole, err := strconv.ParseInt(strconv.FormatFloat(typed, 'f', -1, 64), 10, 64); err == nil {
			return whole, nil
		}
	}
	return value, nil
}

// obvious spares most scalars the decoder: these read the same in JSON and in every YAML.
func obvious(text string) (value any, found bool) {
	if text == "true" || text == "false" {
		return text == "true", true
	}
	whole, err := strconv.ParseInt(text, 10, 64)
	return whole, err == nil && strconv.FormatInt(whole, 10) == text
}

// isDoubtful is false for what can only be a string.
func isDoubtful(y *yaml.Node) bool {
	if y.Style&yaml.TaggedStyle != 0 {
		return strings.HasPrefix(y.Tag, "!!") && y.Tag != "!!str"
	}
	mayBeOldBoolean := len(y.Value) <= len("yes") && strings.IndexAny(y.Value, "yYnNoO") == 0
	return y.Style == 0 && (y.Tag != "!!str" && y.Tag != "!!merge" || mayBeOldBoolean)
}

// isNonFinite reports whether y is a number that JSON, and so Kubernetes, has no form for.
func isNonFinite(y *yaml.Node) bool {
	word := strings.TrimLeft(y.Value, "+-")
	return y.Tag == "!!float" && (strings.EqualFold(word, ".inf") || strings.EqualFold(word, ".nan"))
}

// keyName writes a key that is not a string as kubectl does.
func keyName(key *Node) string {
	switch value := key.value.(type) {
	case bool:
		return strconv.FormatBool(value)
	case int64:
		return strconv.FormatInt(value, 10)
	case float64:
		return strconv.FormatFloat(value, 'g', -1, 32)
	}
	return key.Str()
}
