package input

import (
	"fmt"
	"io"
	"os"

	"github.com/mazeq/mazeq/internal/job"
)

// ReadRules returns the JSON in a file of rules, in any encoding that a maze may have.
func ReadRules(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", pathError(err)
	}
	defer file.Close()
	rules, err := readRules(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return rules, nil
}

func readRules(raw io.Reader) (string, error) {
	decoded, err := decode(raw)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(decoded, 1<<20)) // well past what ParseRules takes
	if err != nil {
		return "", err
	}
	_, err = job.DecodeRules(string(text))
	return string(text), err
}
