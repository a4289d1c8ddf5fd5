package jmespath

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/blang/semver/v4"

	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
)

func md5Hex(c call) (any, error)    { return fmt.Sprintf("%x", md5.Sum([]byte(c.text(0)))), nil }
func sha1Hex(c call) (any, error)   { return fmt.Sprintf("%x", sha1.Sum([]byte(c.text(0)))), nil }
func sha256Hex(c call) (any, error) { return fmt.Sprintf("%x", sha256.Sum256([]byte(c.text(0)))), nil }

func base64Encode(c call) (any, error) {
	return base64.StdEncoding.EncodeToString([]byte(c.text(0))), nil
}

func base64Decode(c call) (any, error) {
	decoded, err := base64.StdEncoding.DecodeString(c.text(0))
	return string(decoded), c.unreadable(err, "padded base64")
}

// unreadable words the error of a function that parses its first argument.
func (c call) unreadable(err error, format string) error {
	if err == nil || IsFatal(err) {
		return err
	}
	return fmt.Errorf("cannot read %s as %s", show.Quote(c.text(0)), format)
}

func parseJSON(c call) (any, error) {
	value, err := c.decodeJSON([]byte(c.text(0)))
	return value, c.unreadable(err, "JSON")
}

func (c call) decodeJSON(text []byte) (value any, err error) {
	must(c.budget.Spend(len(text) / 8))
	if jsonNesting(string(text)) > MaxDepth && json.Valid(text) {
		return nil, ErrDepth
	}
	err = json.Unmarshal(text, &value)
	return value, err
}

func parseYAML(c call) (any, error) {
	must(c.budget.Spend(len(c.text(0))))
	read, err := yamlnode.Embedded(c.text(0))
	if errors.Is(err, yamlnode.ErrPastLimit) {
		return nil, &Error{Limit, "the YAML that it reads is too large or nests too deeply"}
	}
	if err != nil {
		return nil, c.unreadable(err, "YAML")
	}
	must(c.budget.SpendOn(read.Value()))
	return c.decodeJSON([]byte(yamlnode.JSON(read)))
}

// semverCompare reads a version that is not one, such as v1.2.3, as 0.0.0.
func semverCompare(c call) (any, error) {
	must(c.budget.Spend(len(c.text(0)) + len(c.text(1))))
	if strings.Count(c.text(1), " ") > MaxDepth { // each term of a range is one more nested call
		return nil, ErrDepth
	}
	version, _ := semver.Parse(c.text(0))
	inRange, err := semver.ParseRange(c.text(1))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s as a range of versions", show.Quote(c.text(1)))
	}
	return inRange(version), nil
}

func imageNormalize(c call) (any, error) {
	must(c.budget.Spend(len(c.text(0))))
	ref, err := c.host.Registry.Parse(c.text(0))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s as an image reference: %w", show.Quote(c.text(0)), err)
	}
	return ref.String(), nil
}

func x509Decode(c call) (any, error) {
	if c.host.DecodeX509 == nil {
		return nil, ErrNoX509
	}
	must(c.budget.Spend(len(c.text(0))))
	return c.host.DecodeX509(c.text(0))
}
