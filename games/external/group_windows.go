package external

import (
	"os"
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
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	if !isConsole(cmd.Stdin) && !isConsole(cmd.Stdout) {
		cmd.SysProcAttr.CreationFlags |= windows.CREATE_NO_WINDOW // a hidden console of its own, from which ours cannot be reached
	}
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

func isConsole(stream any) bool {
	file, isFile := stream.(*os.File)
	var mode uint32
	return isFile && windows.GetConsoleMode(windows.Handle(file.Fd()), &mode) == nil
}

// kill returns when the processes are dead, or a moment later: until then their files cannot be removed.
func (g *group) kill() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.job != 0 {
		_ = windows.TerminateJobObject(g.job, 1)
		for began := time.Now(); time.Since(began) < exitTimeout; time.Sleep(time.Millisecond) {
			if query[accounting](g.job, windows.JobObjectBasicAccountingInformation).active == 0 {
				break
			}
		}
		_ = windows.CloseHandle(g.job)
		g.job = 0
	}
}

// accounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type accounting struct {
	_               [4]int64
	_, _, active, _ uint32
}

// query returns what is known of a job, which is nothing once it is closed.
func query[T any](job windows.Handle, class int32) (info T) {
	if job != 0 { // which would mean our own job
		_ = windows.QueryInformationJobObject(job, class, uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)), nil)
	}
	return info
}
