package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"testing"
	"testing/fstest"
)

func TestAPackedProgramStaysExecutable(t *testing.T) {
	archive, err := tarOf(fstest.MapFS{"whymatch": {Data: []byte("program"), Mode: 0o755}})
	if err != nil {
		t.Fatal(err)
	}
	inflated, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		t.Fatal(err)
	}
	if header, err := tar.NewReader(inflated).Next(); err != nil || header.Name != "whymatch" || header.Mode != 0o755 {
		t.Errorf("the archive starts with %+v, %v", header, err)
	}
}

func TestChecksumsLeaveOutThoseOfAnEarlierRun(t *testing.T) {
	const want = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  a.zip\n"
	if got := checksumsOf(files{"a.zip": []byte("abc"), checksumsFile: nil}); string(got) != want {
		t.Errorf("got %q", got)
	}
}
