package input

import (
	"fmt"
	"io"
	"os"

	"github.com/mazeq/mazeq/internal/job"
)

// ReadRules reads a file of rules, in any encoding that a maze may have.
func ReadRules(path string) (*job.Rules, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, pathError(err)
	}
	defer file.Close()
	rules, err := readRules(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rules, nil
}

func readRules(raw io.Reader) (*job.Rules, error) {
	decoded, err := decode(raw)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(decoded, 1<<20)) // well past what ParseRules takes
	if err != nil {
		return nil, err
	}
	return job.ParseRules(string(text))
}
