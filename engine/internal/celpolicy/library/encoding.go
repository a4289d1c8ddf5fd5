package library

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"whymatch/engine/internal/base/quantity"
	"whymatch/engine/internal/base/yamlnode"
)

var (
	jsonCodec = cel.OpaqueType("json.Json")
	yamlCodec = cel.OpaqueType("yaml.Yaml")

	errNotText = errors.New("the argument is not a string")
)

func encodings() Library {
	return Library{
		cel.Variable("json", jsonCodec),
		cel.Variable("yaml", yamlCodec),
		member("unmarshal", cel.DynType, func(args ...ref.Val) ref.Val { return anything.result(readJSON(args[1].Value())) }, jsonCodec, cel.DynType),
		member("marshal", cel.StringType, func(args ...ref.Val) ref.Val { return text.result(writeJSON(args[1])) }, jsonCodec, cel.DynType),
		member("parse", cel.DynType, func(args ...ref.Val) ref.Val { return anything.result(readYAML(text.of(args[1]))) }, yamlCodec, cel.StringType),
		function("gzip.compress", anything, octets, compress),
		function("gzip.decompress", octets, text, decompress),
	}
}

// readJSON gives every number as a double, as Kyverno does.
func readJSON(argument any) (value any, err error) {
	written, ok := argument.(string)
	if !ok {
		return nil, errNotText
	}
	// Decoding recurses, and a stack overflow in WebAssembly cannot be recovered from.
	for tokens, depth := json.NewDecoder(bytes.NewBufferString(written)), 0; err == nil; {
		var token json.Token
		token, err = tokens.Token()
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
			if depth > yamlnode.MaxDepth {
				Exceed("the JSON is nested too deeply")
			}
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
	}
	err = json.Unmarshal([]byte(written), &value)
	return value, err
}

func readYAML(written string) (value any, err error) {
	read, err := yamlnode.Embedded(written)
	if errors.Is(err, yamlnode.ErrPastLimit) {
		Exceed("the YAML is too large or nested too deeply")
	}
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(yamlnode.JSON(read)), &value)
	return value, err
}

func writeJSON(value ref.Val) (string, error) {
	plain, err := plainValue(value)
	if err != nil {
		return "", err
	}
	written, err := json.Marshal(plain)
	return string(written), err
}

func plainValue(value ref.Val) (plain any, err error) {
	switch collection := value.(type) {
	case types.Null:
		return nil, nil
	case traits.Mapper:
		fields := map[string]any{}
		for _, key := range Items(value) {
			if key.Type() != types.StringType {
				return nil, errors.New("a key of the map is not a string")
			}
			fields[text.of(key)], err = plainValue(collection.Get(key))
			if err != nil {
				return nil, err
			}
		}
		return fields, nil
	case traits.Lister:
		items := []any{}
		for _, item := range Items(value) {
			plain, err = plainValue(item)
			if err != nil {
				return nil, err
			}
			items = append(items, plain)
		}
		return items, nil
	}
	if q, ok := value.Value().(quantity.Quantity); ok {
		return q.String(), nil
	}
	return value.Value(), nil
}

func compress(argument any) ([]byte, error) {
	written, ok := argument.(string)
	if !ok {
		return nil, errNotText
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := io.WriteString(writer, written)
	err = errors.Join(err, writer.Close())
	return packed.Bytes(), err
}

func decompress(packed []byte) (string, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return "", err
	}
	unpacked, err := io.ReadAll(io.LimitReader(reader, longestText))
	if len(unpacked) == longestText {
		Exceed("the decompressed text is too long")
	}
	return string(unpacked), err
}
