// Package x509 is Kyverno's x509_decode. It stands apart so that only the full module pays for
// crypto/x509.
package x509

import (
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
)

// Decode returns the first PEM block, a certificate or a certificate request, as Go's JSON encoding
// of it. An error is a phrase that follows the function's name.
// Kyverno: jpX509Decode in pkg/engine/jmespath/functions.go.
func Decode(text string) (map[string]any, error) {
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return nil, errors.New("finds no PEM block")
	}
	parsed, key, err := parse(block)
	if err != nil {
		return nil, err
	}
	rsaKey, ok := (*key).(*rsa.PublicKey)
	if !ok {
		return nil, errors.New("takes only RSA keys")
	}
	// As a JSON number, the modulus would not fit a float.
	*key = map[string]any{"N": rsaKey.N.String(), "E": rsaKey.E}
	var fields map[string]any
	encoded, err := json.Marshal(parsed)
	if err != nil || json.Unmarshal(encoded, &fields) != nil {
		return nil, errors.New("cannot turn this PEM block into JSON")
	}
	return fields, nil
}

// parse returns what the block holds, and the field of it that has the public key.
func parse(block *pem.Block) (parsed any, key *any, err error) {
	switch block.Type {
	case "CERTIFICATE":
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			return certificate, &certificate.PublicKey, nil
		}
	case "CERTIFICATE REQUEST":
		if request, err := x509.ParseCertificateRequest(block.Bytes); err == nil {
			return request, &request.PublicKey, nil
		}
	}
	return nil, nil, errors.New("finds neither a valid certificate nor a valid certificate request in the PEM block")
}
