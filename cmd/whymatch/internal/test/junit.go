package test

import (
	"encoding/xml"
	"fmt"

	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
)

// junitFormat prints one document at the end, with a suite for each test.
type junitFormat struct {
	*options
	run junitRun
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitRun struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string      `xml:"classname,attr"`
	Name    string      `xml:"name,attr"`
	File    string      `xml:"file,attr"`
	Line    int         `xml:"line,attr,omitempty"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
	Output  string      `xml:"system-out,omitempty"`
}

type junitFault struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (f *junitFormat) add(t *checked) {
	s := junitSuite{Name: t.At.File}
	for _, problem := range f.shownProblems(t) {
		s.Cases = append(s.Cases, f.caseOfProblem(t, problem))
	}
	for i, doubt := range f.shownRows(t) {
		s.Cases = append(s.Cases, f.caseOfRow(t, i, doubt))
	}
	for _, c := range s.Cases {
		s.count(c)
		f.run.count(c)
	}
	if s.Cases != nil {
		f.run.Suites = append(f.run.Suites, s)
	}
}

func (counts *junitCounts) count(c junitCase) {
	counts.Tests++
	if c.Failure != nil {
		counts.Failures++
	}
	if c.Error != nil {
		counts.Errors++
	}
}

func (f *junitFormat) caseOfProblem(t *checked, problem suite.Problem) junitCase {
	c := junitCase{Class: t.At.File, Name: problem.At.String(), File: problem.At.File, Line: problem.At.Line}
	fault := &junitFault{problem.Code, problem.Message, term.PlainText(problemLines(problem)...)}
	if problem.Severity == report.SeverityError {
		c.Error = fault
		return c
	}
	return f.withAdvice(c, fault)
}

func (f *junitFormat) caseOfRow(t *checked, index int, doubt *proof.Doubt) junitCase {
	row := t.Rows[index]
	c := junitCase{Class: ruleOf(row), Name: row.Resource.String(), File: row.At.File, Line: row.At.Line}
	if operation := t.Cases[row.Case].Operation; operation != "" {
		c.Name = operation + " " + c.Name
	}
	switch {
	case row.Verdict == suite.NotMet:
		c.Failure = t.faultOf(index)
	case row.Verdict == suite.Unjudged:
		c.Error = t.faultOf(index)
	case doubt != nil:
		return f.withAdvice(c, &junitFault{string(doubt.Code), doubt.Clause, term.PlainText(t.doubtLines(*doubt)...)})
	}
	return c
}

func (t *checked) faultOf(index int) *junitFault {
	return &junitFault{string(t.Rows[index].Reason), t.Rows[index].Clause(), term.PlainText(t.failureLines(index)...)}
}

// withAdvice adds what is a failure only under --strict.
func (f *junitFormat) withAdvice(c junitCase, fault *junitFault) junitCase {
	if f.strict {
		c.Failure = fault
	} else {
		c.Output = fault.Text
	}
	return c
}

func (f *junitFormat) end(tally) {
	// Our own types always encode, and term.Close tells of a failed write.
	encoded, _ := xml.MarshalIndent(f.run, "", "  ")
	fmt.Fprintln(term.Out(), xml.Header+string(encoded))
}
