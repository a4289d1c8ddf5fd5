package x509

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"testing"
)

func request(t *testing.T, key any) string {
	t.Helper()
	der, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{Subject: pkix.Name{CommonName: "example.org"}}, key)
	if err != nil {
		t.Fatal(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der}))
}

func TestDecode(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	fields, err := Decode(request(t, key))
	if err != nil {
		t.Fatal(err)
	}
	if name := fields["Subject"].(map[string]any)["CommonName"]; name != "example.org" {
		t.Errorf("the name is %v", name)
	}
	if modulus := fields["PublicKey"].(map[string]any)["N"]; modulus != key.N.String() {
		t.Errorf("the modulus is %v", modulus)
	}
}

func TestRefusals(t *testing.T) {
	for name, text := range map[string]string{
		"no block":     "hello",
		"broken block": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: []byte("no")})),
		"not RSA":      request(t, ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))),
	} {
		if _, err := Decode(text); err == nil {
			t.Errorf("%s is decoded", name)
		}
	}
}
