package canvas

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// maxThings limits the elements of a level's file, each of which costs far more
// memory than the few bytes that it may take there.
const maxThings = 1 << 21

// CheckSize refuses XML or JSON that has too many elements.
func CheckSize(text []byte) error {
	things := 0
	for _, start := range []string{"<", "{", "null"} {
		things += bytes.Count(text, []byte(start))
	}
	if things > maxThings {
		return file.TooLarge("it is past the limit of %d elements", maxThings)
	}
	return nil
}

// Unmarshal reads an editor's JSON.
func Unmarshal[T any](text []byte, into *T) error {
	if err := CheckSize(text); err != nil {
		return err
	}
	err := json.Unmarshal(text, into, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + bytes.Count(text[:min(int(syntax.ByteOffset), len(text))], []byte{'\n'})
		return fmt.Errorf("line %d is not valid JSON: %s", line, job.SyntaxCause(err))
	}
	if limit, ok := errors.AsType[*solver.Error](err); ok {
		return limit
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("the value at %.80s is not what the editor writes there", wrong.JSONPointer)
	}
	return err
}

// Scalar returns the text of a string, a number or a boolean, and "" for any other JSON.
func Scalar(value jsontext.Value) string {
	switch value.Kind() {
	case '"':
		text, _ := jsontext.AppendUnquote(nil, value) // invalid UTF-8 becomes U+FFFD
		return string(text)
	case '0', 't', 'f':
		return string(value)
	}
	return ""
}
