// Package link writes and reads links to scenarios, in the forms of docs/links.md.
package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"hash/crc32"
	"net/url"
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/engine/report"
)

// maxTextBytes is the most that the page opens.
const maxTextBytes = 8 << 20

// Site reads the address of a playground.
func Site(address string) (*url.URL, error) {
	site, err := url.Parse(address)
	if err != nil || site.Scheme != "https" && site.Scheme != "http" || site.Host == "" {
		return nil, cli.Usage("The site %s is not an address that starts with https:// or http://.", report.Code(address))
	}
	site.Path = strings.TrimSuffix(strings.TrimSuffix(site.Path, "/index.html"), "/") + "/"
	site.Fragment = ""
	return site, nil
}

// Write returns the link that opens a scenario at a site.
func Write(site *url.URL, scenario report.Scenario) (string, error) {
	for _, source := range report.Sources {
		if len(scenario.Text(source)) > maxTextBytes {
			return "", cli.Fail("The %s text is larger than 8 MiB, the most that a link holds. Leave out --link, or name fewer files.", source)
		}
	}
	// The checksum comes first. Further on, damage to a text could garble its key too, and so go unseen.
	fields := input.Marshal(struct {
		Checksum uint32 `json:"crc32"`
		report.Scenario
	}{checksumOf(scenario), scenario})
	var deflated bytes.Buffer
	writer, _ := flate.NewWriter(&deflated, flate.BestCompression)
	_, _ = writer.Write(fields)
	err := writer.Close()
	return site.String() + "#v1=" + base64.RawURLEncoding.EncodeToString(deflated.Bytes()), err
}

// asInJavaScript undoes the two escapes that JSON.stringify does not make.
var asInJavaScript = strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029")

// checksumOf is the CRC-32 of the three texts as a JSON array.
func checksumOf(s report.Scenario) uint32 {
	texts := input.Marshal([]string{s.Policy, s.Request, s.Cluster})
	return crc32.ChecksumIEEE([]byte(asInJavaScript.Replace(string(texts))))
}
