package images

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

var digest = "sha256:" + strings.Repeat("ab", 32)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		registry   Registry
		text, want string
	}{
		{Registry{}, "nginx", "docker.io/nginx:latest"},
		{Registry{}, "acme/app:1.2", "docker.io/acme/app:1.2"},
		{Registry{}, "localhost:5000/a/b", "localhost:5000/a/b:latest"},
		{Registry{}, "ghcr.io/a:1@" + digest, "ghcr.io/a@" + digest},
		{Registry{Default: "quay.io"}, "nginx", "quay.io/nginx:latest"},
		{Registry{Implicit: true}, "nginx", "nginx:latest"},
	} {
		if got, err := c.registry.Parse(c.text); err != nil || got.String() != c.want {
			t.Errorf("%s is %s, %v; want %s", c.text, got, err, c.want)
		}
	}
	for _, text := range []string{"Nginx", "nginx:", "nginx@sha256:ab", "a b", "a//b"} {
		if got, err := (Registry{}).Parse(text); err == nil {
			t.Errorf("%s is taken for %s", text, got)
		}
	}
}

func pod(containers ...any) any {
	return map[string]any{"spec": map[string]any{"containers": containers}}
}

func TestExtract(t *testing.T) {
	got, err := Registry{}.Extract(pod(map[string]any{"name": "app", "image": "acme/web:1"}, map[string]any{"name": "none"}), Standard("Pod"))
	want := map[string]any{"containers": map[string]any{"app": map[string]any{
		"registry": "docker.io", "path": "acme/web", "name": "web", "tag": "1", "jsonPointer": "/spec/containers/0/image",
		"reference": "docker.io/acme/web:1", "referenceWithTag": "docker.io/acme/web:1",
	}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestCustomExtractorNamesImagesByPointer(t *testing.T) {
	extractor, err := Custom("", "/spec/containers/*/image", "", "")
	if err != nil {
		t.Fatal(err)
	}
	got, err := Registry{}.Extract(pod(map[string]any{"image": "a"}), []Extractor{extractor})
	if custom, _ := got["custom"].(map[string]any); err != nil || custom["/spec/containers/0/image"] == nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestErrorLeadsToTheImage(t *testing.T) {
	_, err := Registry{}.Extract(pod(map[string]any{"name": "app", "image": "NO"}), Standard("Pod"))
	if failure, ok := errors.AsType[*Error](err); !ok || pointer(failure.Path) != "/spec/containers/0/image" {
		t.Errorf("got %#v", err)
	}
}
