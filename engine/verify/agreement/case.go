// Package agreement compares the engine's answers with Kyverno's. Kyverno runs in another process,
// built from engine/verify/oracle; docs/oracle.md describes the whole check.
package agreement

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
)

// Case is a scenario with Kyverno's answers: one line of the oracle's output.
type Case struct {
	Name string `json:"name"`
	report.Scenario
	// Live is set if the answers include the API server's part. Otherwise the objects were taken as written.
	Live bool `json:"live,omitempty"`
	// Expect is nil if the single results are not known.
	Expect []Answer `json:"expect,omitzero"`
	// Admissions has an entry for each request, which is nil if its fate is not known.
	Admissions []*Admission `json:"admissions,omitempty"`
	// Bodies counts the results for which Kyverno ran a body to its end.
	Bodies int `json:"bodies,omitempty"`
	// Kyverno holds Kyverno's own messages.
	Kyverno []string `json:"kyverno,omitempty"`
	// Invalid says why the oracle could not answer.
	Invalid string `json:"invalid,omitempty"`
}

// Answer is the part of a result that the engine and Kyverno must agree on.
type Answer struct {
	Request int    `json:"request"`
	Policy  string `json:"policy"`
	Rule    string `json:"rule"`
	// Outcome is empty if only the decision says what is right. Then any result will do.
	Outcome  report.Outcome  `json:"outcome,omitempty"`
	Delivery report.Delivery `json:"delivery,omitempty"`
	Status   report.Status   `json:"status,omitempty"`
	Message  string          `json:"message,omitempty"`
}

// Admission is what became of a request. Only the fields that it has are compared.
type Admission struct {
	Decision report.Decision `json:"decision,omitempty"`
	Warnings *int            `json:"warnings,omitempty"`
	Object   map[string]any  `json:"object,omitempty"`
	// Generated is nil if what is written afterwards is not known.
	Generated []map[string]any `json:"generated,omitzero"`
	DeniedBy  []Denial         `json:"deniedBy,omitempty"`
	// Message is the denial, and stands in for DeniedBy. Its wording is compared unless it reports an error.
	Message string `json:"message,omitempty"`
	// Kubectl is what kubectl printed, as a hint.
	Kubectl string `json:"kubectl,omitempty"`
}

// Denial is a rule that a denial names.
type Denial struct {
	// Policy is the name without a namespace.
	Policy  string `json:"policy"`
	Rule    string `json:"rule"`
	Message string `json:"message,omitempty"`
}

// Options are those under which the engine is to give the case's answers.
func (c Case) Options() engine.Options {
	// Kyverno saw the real time too, when an exception expires.
	return engine.Options{AsWritten: !c.Live, Now: time.Now()}
}

// WithoutHints leaves out Kyverno's sentences, which are not ours to publish, but for those that are compared.
func (c Case) WithoutHints() Case {
	c.Kyverno = nil
	c.Admissions = slices.Clone(c.Admissions)
	for i, admission := range c.Admissions {
		if admission != nil {
			bare := *admission
			bare.Kubectl = ""
			if !bare.isQuotable() {
				bare.Message = ""
			}
			c.Admissions[i] = &bare
		}
	}
	return c
}

const panicked = "Kyverno panics"

// CrashesKyverno reports whether the policies make a controller of Kyverno's panic, so that no
// request has an answer.
func (c Case) CrashesKyverno() bool { return strings.HasPrefix(c.Invalid, panicked) }

// Traits lists what Kyverno did and said in the case, without the particulars.
func (c Case) Traits() []string {
	theme, _, _ := strings.Cut(c.Name, "/")
	var traits []string
	for _, answer := range c.Expect {
		traits = append(traits, theme+": "+answer.verdict())
	}
	for _, admission := range c.Admissions {
		if admission != nil {
			traits = append(traits, fmt.Sprintf("%s: %s by %d", theme, admission.Decision, len(admission.denials())))
		}
	}
	for _, message := range c.Kyverno {
		if _, reason, refused := strings.Cut(message, " refused: "); refused {
			traits = append(traits, gist(reason))
		}
	}
	return traits
}

// ReadCases yields the lines of a file, which is compressed if its name ends in .gz.
func ReadCases(path string) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		if err := readCases(path, func(c Case) bool { return yield(c, nil) }); err != nil {
			yield(Case{}, fmt.Errorf("reading cases: %w", err))
		}
	}
}

func readCases(path string, yield func(Case) bool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var text io.Reader = bufio.NewReader(file)
	if strings.HasSuffix(path, ".gz") {
		text, err = gzip.NewReader(text)
		if err != nil {
			return err
		}
	}
	for lines := json.NewDecoder(text); lines.More(); {
		var c Case
		if err := lines.Decode(&c); err != nil {
			return err
		}
		if !yield(c) {
			break
		}
	}
	return nil
}

// WriteCases writes a file that ReadCases reads.
func WriteCases(path string, cases []Case) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	var text io.Writer = file
	closeText := func() error { return nil }
	if strings.HasSuffix(path, ".gz") {
		compressed, _ := gzip.NewWriterLevel(file, gzip.BestCompression)
		text, closeText = compressed, compressed.Close
	}
	lines := lineEncoder(text)
	for _, c := range cases {
		err = errors.Join(err, lines.Encode(c))
	}
	return errors.Join(err, closeText(), file.Close())
}

func lineEncoder(out io.Writer) *json.Encoder {
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	return lines
}
