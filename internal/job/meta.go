package job

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/solver"
)

// Both are well inside what jsonb takes. The exponent is kept small because
// jsonb prints every digit of a number.
const (
	maxMetaDepth    = 200
	maxMetaExponent = 1000
	maxMetaDigits   = 10_000
)

// checkMeta refuses what jsonb would, since one such value fails a whole commit.
func checkMeta(meta string) *Fault {
	if meta == "" {
		return nil
	}
	if len(meta) > MaxMeta {
		return NewFault(solver.TooLarge, meta, "meta has %d bytes; the limit is %d", len(meta), MaxMeta)
	}
	if err := checkJSONB(meta); err != nil {
		return NewFault(BadJob, meta, "meta cannot be stored: %v", err)
	}
	return nil
}

func checkJSONB(text string) error {
	decoder := jsontext.NewDecoder(bytes.NewBufferString(text), jsontext.AllowDuplicateNames(true))
	for {
		token, err := decoder.ReadToken()
		switch {
		case err != nil:
			return errors.New(SyntaxCause(err))
		case decoder.StackDepth() > maxMetaDepth:
			return errors.New("it is nested deeper than the limit of " + strconv.Itoa(maxMetaDepth))
		case token.Kind() == '"' && strings.IndexByte(token.String(), 0) >= 0:
			return errors.New(`a string holds \u0000`)
		case token.Kind() == '0' && !numberFits(token.String()):
			return errors.New("a number has an exponent or a length past the limit")
		case decoder.StackDepth() == 0:
			if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
				return errors.New("text follows the value")
			}
			return nil
		}
	}
}

func numberFits(number string) bool {
	if len(number) > maxMetaDigits {
		return false
	}
	e := strings.IndexAny(number, "eE")
	if e < 0 {
		return true
	}
	exponent, err := strconv.Atoi(number[e+1:])
	return err == nil && -maxMetaExponent <= exponent && exponent <= maxMetaExponent
}

// SyntaxCause returns what a JSON error says is wrong, without its position.
func SyntaxCause(err error) string {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return "it ends too soon"
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		err = syntax.Err
	}
	return err.Error()
}
