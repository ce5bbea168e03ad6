// Package catalog turns the name or path of a problem into a loaded [Version].
//
// A [Library] finds a package in a folder, an archive or the bundle, and loads
// it. The [Catalog] keeps the current version of each, and counts its users.
// A reload puts a new version in place at once; the old one stays whole for
// those who hold it, can be had again by its digest, and is freed after the last.
package catalog

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// A Catalog is safe for concurrent use.
type Catalog struct {
	library *Library
	attach  func(*Version) Attachment

	mu      sync.RWMutex
	current map[string]*entry // by the name or path that was asked for
	alive   map[*Version]bool // also those that are replaced but still in use
}

// An entry is a version that is loaded or being loaded. It is one of that version's users.
type entry struct {
	loaded  chan struct{}
	version *Version
	err     error
}

// New returns an empty Catalog. attach is called once for each version that it loads.
func New(library *Library, attach func(*Version) Attachment) *Catalog {
	return &Catalog{library: library, attach: attach, current: map[string]*entry{}, alive: map[*Version]bool{}}
}

// Acquire returns the current version of a problem, and loads it the first time.
// The caller must release it.
func (c *Catalog) Acquire(ref string) (*Version, error) {
	for {
		e := c.entryFor(ref)
		<-e.loaded
		switch {
		case e.err != nil:
			return nil, e.err
		case e.version.IsLost():
			c.replace(ref, e, nil)
		case e.version.Retain():
			return e.version, nil
		}
	}
}

// AcquireDigest returns the version of a problem that has a digest: the current
// one, or a replaced one that is still in use. The caller must release it.
func (c *Catalog) AcquireDigest(ref, digest string) (*Version, error) {
	current, err := c.Acquire(ref)
	if err == nil {
		if current.hasDigest(digest) {
			return current, nil
		}
		current.Release()
	}
	for _, v := range c.versionsOf(ref) {
		if !v.Retain() {
			continue
		}
		if !v.IsLost() && v.hasDigest(digest) {
			return v, nil
		}
		v.Release()
	}
	if err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%w %q: it is here only in another version", ErrNotFound, ref)
}

func (c *Catalog) versionsOf(ref string) []*Version {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.DeleteFunc(slices.Collect(maps.Keys(c.alive)), func(v *Version) bool { return v.ref != ref })
}

// entryFor loads the problem unless another caller has begun to.
func (c *Catalog) entryFor(ref string) *entry {
	c.mu.RLock()
	e := c.current[ref]
	c.mu.RUnlock()
	if e != nil {
		return e
	}
	c.mu.Lock()
	if e = c.current[ref]; e != nil {
		c.mu.Unlock()
		return e
	}
	e = &entry{loaded: make(chan struct{})}
	c.current[ref] = e
	c.mu.Unlock()

	defer close(e.loaded)
	if e.version, e.err = c.load(ref); e.err != nil {
		c.replace(ref, e, nil) // only successes are remembered
	}
	return e
}

// load returns a version that has one user.
func (c *Catalog) load(ref string) (*Version, error) {
	pkg, err := c.library.open(ref)
	if err != nil {
		return nil, err
	}
	return c.completeVersion(ref, pkg)
}

// completeVersion is newVersion for a package that must have all its tests.
func (c *Catalog) completeVersion(ref string, pkg loadedPackage) (*Version, error) {
	if lacks := pkg.problem.Lacks.Err(); lacks != nil {
		pkg.copy.remove()
		return nil, broken(ref, fmt.Errorf("%w\narbiter generate makes the tests that a package describes, and the answers that it lacks", lacks))
	}
	return c.newVersion(ref, pkg), nil
}

// AcquireDraft loads a problem afresh, even if it lacks tests or answers.
// It does not become the current version. The caller must release it.
func (c *Catalog) AcquireDraft(ref string) (*Version, error) {
	pkg, err := c.library.open(ref)
	if err != nil {
		return nil, err
	}
	pkg.isDraft = true
	return c.newVersion(ref, pkg), nil
}

// AcquireUpload loads a zip whose programs must be confined. The version has the
// given digest, and cannot be had by its name. The caller must release it.
func (c *Catalog) AcquireUpload(name, archive, digest string) (*Version, error) {
	pkg, err := c.library.loadCopy(name, func(dir string) (string, error) { return unpack(archive, dir) })
	if err != nil {
		return nil, broken(name, err)
	}
	pkg.problem.Digest = func() (string, error) { return digest, nil }
	pkg.exchange = pkg.copy.exchange()
	return c.completeVersion(name, pkg)
}

// Adopt returns a version of a problem that has no package. The caller must release it.
func (c *Catalog) Adopt(p *problem.Problem) *Version {
	return c.newVersion("", loadedPackage{problem: p})
}

// Forget drops the current version of a problem, so that the next use loads it again.
func (c *Catalog) Forget(ref string) {
	if e := c.loadedEntries()[ref]; e != nil {
		c.replace(ref, e, nil)
	}
}

// Stamp changes whenever a file that a name may stand for does. It is empty if there is no such file.
func (c *Catalog) Stamp(name string) string { return c.library.stamp(name) }

func (c *Catalog) newVersion(ref string, pkg loadedPackage) *Version {
	v := &Version{Problem: pkg.problem, Archive: pkg.archive, IsDraft: pkg.isDraft, Exchange: pkg.exchange, ref: ref, copy: pkg.copy, catalog: c}
	v.users.Store(1)
	v.Attachment = c.attach(v)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.alive[v] = true
	return v
}

// replace puts fresh in the place of old, or nothing if fresh is nil. It does
// not if another caller was quicker. Either way, the version left out is released.
func (c *Catalog) replace(ref string, old *entry, fresh *Version) {
	unused := old.version
	c.mu.Lock()
	switch {
	case c.current[ref] != old:
		unused = fresh
	case fresh == nil:
		delete(c.current, ref)
	default:
		c.current[ref] = &entry{loaded: old.loaded, version: fresh}
	}
	c.mu.Unlock()
	if unused != nil {
		unused.Release()
	}
}

// loadedEntries leaves out those that are still being loaded.
func (c *Catalog) loadedEntries() map[string]*entry {
	c.mu.RLock()
	defer c.mu.RUnlock()
	entries := map[string]*entry{}
	for ref, e := range c.current {
		select {
		case <-e.loaded:
			entries[ref] = e
		default:
		}
	}
	return entries
}

// Reload reads the loaded problems again. One that is gone is dropped. One that
// is now broken, or that vet refuses, stays as it was and is named in the error.
func (c *Catalog) Reload(vet func(*Version) error) error {
	var faults []error
	entries := c.loadedEntries()
	for _, ref := range slices.Sorted(maps.Keys(entries)) {
		fresh, err := c.load(ref)
		if errors.Is(err, ErrNotFound) {
			c.replace(ref, entries[ref], nil)
		} else if err != nil {
			faults = append(faults, err)
		} else if err := vet(fresh); err != nil {
			fresh.Release()
			faults = append(faults, broken(ref, err))
		} else {
			c.replace(ref, entries[ref], fresh)
		}
	}
	return errors.Join(faults...)
}

// Names lists the problems that can be had by name.
func (c *Catalog) Names() []string {
	names := c.library.names()
	for ref := range c.loadedEntries() {
		if IsName(ref) {
			names = append(names, ref)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Digests returns the digest of each current version, by name. One whose files cannot be read is left out.
func (c *Catalog) Digests() map[string]string {
	digests := map[string]string{}
	for ref, e := range c.loadedEntries() {
		if !IsName(ref) || !e.version.Retain() {
			continue
		}
		if digest, err := e.version.Digest(); err == nil {
			digests[ref] = digest
		}
		e.version.Release()
	}
	return digests
}
