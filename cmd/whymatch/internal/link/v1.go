package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"io"
	"regexp"
	"strings"

	"whymatch/engine/report"
)

// openV1 reads unpadded base64url of raw DEFLATE of the scenario's JSON.
func openV1(payload string) (s report.Scenario, err error) {
	encoded, err := tidy(payload)
	if err != nil {
		return s, err
	}
	inflated, err := inflate(strings.ReplaceAll(encoded, " ", ""))
	if err != nil {
		return s, err
	}
	f, err := parseFields(inflated)
	if err != nil {
		return s, err
	}
	if err := f.read([]namedText{{"policy", &s.Policy}, {"request", &s.Request}, {"cluster", &s.Cluster}}); err != nil {
		return s, err
	}
	if f.contradict(s) {
		return s, errAltered
	}
	return s, nil
}

func inflate(encoded string) ([]byte, error) {
	// A cut can fall inside a byte, which is then left out.
	padded := encoded + strings.Repeat("A", (4-len(encoded)%4)%4)
	deflated, err := base64.RawURLEncoding.DecodeString(padded)
	if err != nil {
		return nil, errAltered
	}
	inflater := flate.NewReader(bytes.NewReader(deflated[:len(encoded)*3/4]))
	inflated, err := io.ReadAll(io.LimitReader(inflater, maxPayloadSize+1))
	switch {
	case len(inflated) > maxPayloadSize:
		return nil, errTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errCutOff
	case err != nil:
		return nil, errAltered
	}
	return bytes.TrimPrefix(inflated, []byte("\ufeff")), nil
}

// Damage to DEFLATE's table of codes swaps letters or digits everywhere, in the key `crc32` too.
var checksumKey = regexp.MustCompile(`^(crc..|...32)$`)

// contradict reports whether the fields have a checksum, and it is not that of the scenario.
func (f fields) contradict(s report.Scenario) (contradicted bool) {
	for key, value := range f {
		if !checksumKey.MatchString(key) {
			continue
		}
		if value == float64(checksumOf(s)) {
			return false
		}
		contradicted = true
	}
	return contradicted
}
