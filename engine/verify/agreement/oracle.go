package agreement

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"whymatch/engine/report"
)

// Oracle asks the program built from engine/verify/oracle, and keeps its answers in a file.
type Oracle struct {
	program string
	known   map[[sha256.Size]byte]Case // without their texts
	cache   *os.File

	process   *exec.Cmd // nil until an answer is not in the cache
	questions io.WriteCloser
	answers   *json.Decoder
}

// OpenOracle reads the answers that program gave in earlier runs. Close it when done.
func OpenOracle(program, cachePath string) (*Oracle, error) {
	cache, err := os.OpenFile(cachePath, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	if err != nil {
		return nil, err
	}
	o := &Oracle{program: program, cache: cache, known: map[[sha256.Size]byte]Case{}}
	for c, err := range ReadCases(cachePath) {
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%w; delete %s to start afresh", err, cachePath), cache.Close())
		}
		o.remember(c)
	}
	return o, nil
}

func fingerprint(c Case) [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendln(nil, c.Live, c.Policy, "\x00", c.Request, "\x00", c.Cluster))
}

func (o *Oracle) remember(c Case) {
	key := fingerprint(c)
	c.Scenario = report.Scenario{}
	o.known[key] = c
}

// Answer returns the case with Kyverno's answers, from the cache if they are there.
func (o *Oracle) Answer(c Case) (Case, error) {
	if known, ok := o.known[fingerprint(c)]; ok {
		known.Name, known.Scenario = c.Name, c.Scenario
		return known, nil
	}
	c, err := o.Ask(c)
	if err != nil {
		return c, err
	}
	o.remember(c)
	return c, lineEncoder(o.cache).Encode(c)
}

// Ask is Answer without the cache.
func (o *Oracle) Ask(c Case) (Case, error) {
	if o.process == nil {
		if err := o.start(); err != nil {
			return c, fmt.Errorf("starting the oracle: %w", err)
		}
	}
	var answered Case
	if err := errors.Join(json.NewEncoder(o.questions).Encode(c), o.answers.Decode(&answered)); err != nil {
		return c, fmt.Errorf("the oracle stopped at %s: %w", c.Name, err)
	}
	return answered, nil
}

func (o *Oracle) start() error {
	process := exec.Command(o.program)
	process.Stderr = os.Stderr
	questions, errIn := process.StdinPipe()
	answers, errOut := process.StdoutPipe()
	if err := errors.Join(errIn, errOut, process.Start()); err != nil {
		return err
	}
	o.process = process
	o.questions = questions
	o.answers = json.NewDecoder(answers)
	return nil
}

// Close ends the program and closes the cache.
func (o *Oracle) Close() error {
	if o.process == nil {
		return o.cache.Close()
	}
	return errors.Join(o.questions.Close(), o.process.Wait(), o.cache.Close())
}
