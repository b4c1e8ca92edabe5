;;; Prints where `compile' and Eglot put a finding.  -*- lexical-binding: t -*-

(defun await (condition)
  (with-timeout (30 (error "Timed out"))
    (while (not (funcall condition))
      (accept-process-output nil 0.02))))

(let ((default-directory (expand-file-name "compiled/")))
  (compile (getenv "COMPILE_COMMAND")))
(await (lambda () (not compilation-in-progress)))
(next-error)
(with-current-buffer "plain.ll"
  (princ (format "compile %d <%s>\n" (line-number-at-pos) (buffer-substring (point) (+ (point) 5)))))

(when (require 'eglot nil t)
  (find-file (expand-file-name "pair.ll" command-line-default-directory))
  (run-hooks 'post-command-hook)        ; where `eglot-ensure' connects
  (await #'eglot-current-server)
  (await (lambda () (flymake-start) (flymake-diagnostics)))
  (let ((d (car (flymake-diagnostics))))
    (princ (format "eglot <%s>\n" (buffer-substring (flymake-diagnostic-beg d) (flymake-diagnostic-end d)))))
  (eglot-shutdown (eglot-current-server)))
