package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var nativeTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

const checksumsFile = "SHA256SUMS"

// packNative writes an archive for each target, and then the checksums of all that the folder holds.
func packNative(folder string, targets []string) error {
	if len(targets) == 0 {
		targets = nativeTargets
	}
	for _, target := range targets {
		if err := packTarget(folder, target); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
	}
	packed, err := readFolder(folder)
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(folder, checksumsFile), checksumsOf(packed))
}

// packTarget leaves the version out of the archive's name, so that the latest release has one address.
func packTarget(folder, target string) error {
	system, processor, _ := strings.Cut(target, "/")
	name := "whymatch-" + system + "-" + processor
	staging := filepath.Join(cacheDir, "native", name)
	if err := stageNative(staging, []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0"}); err != nil {
		return err
	}
	extension, pack := ".tar.gz", tarOf
	if system == "windows" {
		extension, pack = ".zip", zipOf
	}
	archive, err := pack(os.DirFS(staging))
	if err != nil {
		return err
	}
	log.Printf("%s%s: %.1f MB", name, extension, float64(len(archive))/1e6)
	return writeFile(filepath.Join(folder, name+extension), archive)
}

// stageNative makes a folder hold the program and its licences.
func stageNative(folder string, env []string) error {
	linked, err := linkedModules(env, commandPackage)
	if err != nil {
		return err
	}
	notices, err := noticesOf("The program holds the software below.", linked)
	if err != nil {
		return err
	}
	licence, err := os.ReadFile("LICENSE")
	if err != nil {
		return err
	}
	if err := (files{"LICENSE": licence, "NOTICES.md": notices}).writeTo(folder); err != nil {
		return err
	}
	_, err = goTool(env, "build", "-trimpath", "-ldflags=-s -w", "-o", folder+"/", commandPackage)
	return err
}

func tarOf(folder fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	writer := tar.NewWriter(compressor)
	err := errors.Join(writer.AddFS(folder), writer.Close(), compressor.Close())
	return archive.Bytes(), err
}

func zipOf(folder fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	err := errors.Join(writer.AddFS(folder), writer.Close())
	return archive.Bytes(), err
}

// checksumsOf is what `sha256sum --check` reads.
func checksumsOf(packed files) (listing []byte) {
	for _, name := range slices.Sorted(maps.Keys(packed)) {
		if name != checksumsFile {
			listing = fmt.Appendf(listing, "%x  %s\n", sha256.Sum256(packed[name]), name)
		}
	}
	return listing
}
