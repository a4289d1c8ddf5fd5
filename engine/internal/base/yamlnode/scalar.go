package yamlnode

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"
)

// scalarTypes maps the text of a scalar that may not be a string to its value.
type scalarTypes map[string]any

// typeScalars asks kubectl's own library what the document's doubtful scalars are. It follows
// YAML 1.1, where `on`, `no` and `010` are not strings. One question for all of them costs far
// less than parsing the whole document a second time.
func typeScalars(root *yaml.Node) (scalarTypes, error) {
	types := scalarTypes{}
	var asked []string
	var collect func(*yaml.Node)
	collect = func(y *yaml.Node) {
		if text := doubtful(y); text != "" && !isNonFinite(y) {
			if value, isObvious := obvious(text); isObvious {
				types[text] = value
			} else if _, seen := types[text]; !seen {
				types[text] = nil
				asked = append(asked, text)
			}
		}
		for _, child := range y.Content {
			collect(child)
		}
	}
	collect(root)
	if len(asked) == 0 {
		return types, nil
	}
	answer, err := kubeyaml.YAMLToJSON([]byte("- " + strings.Join(asked, "\n- ")))
	if err != nil {
		return nil, err
	}
	var values []any
	decoder := json.NewDecoder(bytes.NewReader(answer))
	decoder.UseNumber()
	if err := decoder.Decode(&values); err != nil {
		return nil, err
	}
	for i, value := range values {
		types[asked[i]] = withGoNumber(value)
	}
	return types, nil
}

// obvious spares most documents the question: these read the same in JSON and in every YAML.
func obvious(text string) (value any, found bool) {
	if text == "true" || text == "false" {
		return text == "true", true
	}
	whole, err := strconv.ParseInt(text, 10, 64)
	return whole, err == nil && strconv.FormatInt(whole, 10) == text
}

func withGoNumber(value any) any {
	number, ok := value.(json.Number)
	if !ok {
		return value
	}
	if whole, err := number.Int64(); err == nil {
		return whole
	}
	fraction, _ := number.Float64() // it was written from a float64
	return fraction
}

// doubtful returns the text to ask about, or "" for what can only be a string.
func doubtful(y *yaml.Node) string {
	switch {
	case y.Kind != yaml.ScalarNode:
		return ""
	case y.Style&yaml.TaggedStyle != 0:
		if !strings.HasPrefix(y.Tag, "!!") || y.Tag == "!!str" {
			return ""
		}
		return y.Tag + " " + strconv.Quote(y.Value)
	case y.Style != 0 || y.Value == "-":
		return ""
	case y.Value == "":
		return "~"
	case len(y.Value) <= len("false") && strings.IndexByte("yYnNtTfFoO", y.Value[0]) >= 0:
		for _, word := range [...]string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"} {
			if strings.EqualFold(y.Value, word) {
				return y.Value
			}
		}
	case strings.IndexByte("+-.0123456789~", y.Value[0]) >= 0 && strings.Trim(y.Value, "+-._~0123456789abcdefABCDEFoOxXiInN") == "":
		return y.Value
	}
	return ""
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
