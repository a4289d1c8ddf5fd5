package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

// client talks to the API server as its administrator.
type client struct {
	ctx     context.Context
	http    *http.Client
	address string
	token   string
	// as is the user to impersonate, if any.
	as *user
}

type user struct {
	Username string   `json:"username"`
	Groups   []string `json:"groups"`
}

func newClient(ctx context.Context, address, token, certificateFile string) (*client, error) {
	certificate, err := os.ReadFile(certificateFile)
	if err != nil {
		return nil, err
	}
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(certificate)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}
	return &client{ctx: ctx, http: &http.Client{Transport: transport, Timeout: time.Minute}, address: address, token: token}, nil
}

func (c *client) impersonating(u user) *client {
	other := *c
	other.as = &u
	return &other
}

// response has the status 0 if the API server could not be reached.
type response struct {
	status   int
	body     object
	warnings []string
}

func (r response) isSuccess() bool { return r.status/100 == 2 }

func (r response) err() error {
	if r.isSuccess() {
		return nil
	}
	return errors.New(r.body.text("message"))
}

func (c *client) get(path string) response { return c.send(http.MethodGet, path, nil) }

func (c *client) send(method, path string, body object) response {
	answer, err := c.exchange(method, path, body)
	if err != nil {
		return response{body: object{"message": err.Error()}}
	}
	return answer
}

func (c *client) exchange(method, path string, body object) (response, error) {
	var text bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&text).Encode(body); err != nil {
			return response{}, err
		}
	}
	request, err := http.NewRequestWithContext(c.ctx, method, "https://"+c.address+path, &text)
	if err != nil {
		return response{}, err
	}
	request.Header = c.header(method)
	received, err := c.http.Do(request)
	if err != nil {
		return response{}, err
	}
	defer received.Body.Close()
	answer := response{status: received.StatusCode}
	for _, header := range received.Header.Values("Warning") {
		warning, _ := strconv.Unquote(strings.TrimPrefix(header, "299 - "))
		answer.warnings = append(answer.warnings, warning)
	}
	content, err := io.ReadAll(received.Body)
	if err == nil && bytes.HasPrefix(content, []byte("{")) {
		err = json.Unmarshal(content, &answer.body)
	}
	return answer, err
}

func (c *client) header(method string) http.Header {
	header := http.Header{"Authorization": {"Bearer " + c.token}, "Content-Type": {"application/json"}}
	if method == http.MethodPatch {
		header.Set("Content-Type", "application/merge-patch+json")
	}
	if c.as != nil {
		header.Set("Impersonate-User", c.as.Username)
		header["Impersonate-Group"] = c.as.Groups
	}
	return header
}

// place is where the API server keeps an object.
type place struct {
	collection string
	// namespace is empty for a cluster-scoped kind.
	namespace string
	name      string
}

func (p place) path() string { return p.collection + "/" + p.name }

func (c *client) placeOf(o object) (place, error) {
	root := "/api/" + o.text("apiVersion")
	if strings.Contains(o.text("apiVersion"), "/") {
		root = "/apis/" + o.text("apiVersion")
	}
	for _, resource := range c.get(root).body.items("resources") {
		if resource.kind() != o.kind() || strings.Contains(resource.text("name"), "/") {
			continue
		}
		p := place{name: o.name()}
		if resource["namespaced"] == true {
			p.namespace = o.namespace()
			root += "/namespaces/" + p.namespace
		}
		p.collection = root + "/" + resource.text("name")
		return p, nil
	}
	return place{}, fmt.Errorf("%s is not served", o.kind())
}

func until(ctx context.Context, patience time.Duration, what string, holds func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for !holds() {
		select {
		case <-ctx.Done():
			return fmt.Errorf("waiting for %s: %w", what, ctx.Err())
		case <-time.After(100 * time.Millisecond):
		}
	}
	return nil
}
