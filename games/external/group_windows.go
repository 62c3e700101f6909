package external

import (
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// group is a job object, whose processes the system kills when its last handle is
// closed, which also happens if Frontier is killed.
type group struct {
	mu  sync.Mutex
	job windows.Handle // 0 once closed
}

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// startGroup starts a program suspended, so that it is in the job before it can start others.
func startGroup(cmd *exec.Cmd) (g *group, err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = windows.CloseHandle(job)
		}
	}()
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return nil, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME, false, uint32(cmd.Process.Pid))
	if err == nil {
		if err = windows.AssignProcessToJobObject(job, process); err == nil {
			if status, _, _ := resumeProcess.Call(uintptr(process)); windows.NTStatus(status) != windows.STATUS_SUCCESS {
				err = windows.NTStatus(status)
			}
		}
		_ = windows.CloseHandle(process)
	}
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return nil, err
	}
	return &group{job: job}, nil
}

// kill returns when the processes are dead, or a moment later: until then their files cannot be removed.
func (g *group) kill() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.job != 0 {
		_ = windows.TerminateJobObject(g.job, 1)
		for began := time.Now(); time.Since(began) < exitTimeout; time.Sleep(time.Millisecond) {
			if info, _ := query[accounting](g.job, windows.JobObjectBasicAccountingInformation); info.active == 0 {
				break
			}
		}
		_ = windows.CloseHandle(g.job)
		g.job = 0
	}
}

// accounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, whose times count 100 ns.
type accounting struct {
	user, kernel    int64
	_               [2]int64
	_, _, active, _ uint32
}

func query[T any](job windows.Handle, class int32) (info T, known bool) {
	known = job != 0 && windows.QueryInformationJobObject(job, class, uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)), nil) == nil
	return info, known
}

// memory returns the most bytes that the processes have had committed.
func (g *group) memory() int64 {
	g.mu.Lock()
	defer g.mu.Unlock()
	info, _ := query[windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION](g.job, windows.JobObjectExtendedLimitInformation)
	return int64(info.PeakJobMemoryUsed)
}

// cpu returns the processor time of the processes, and whether it is known.
func (g *group) cpu() (time.Duration, bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	info, known := query[accounting](g.job, windows.JobObjectBasicAccountingInformation)
	return time.Duration(info.user+info.kernel) * 100, known
}
