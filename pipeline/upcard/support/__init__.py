"""What any program needs: errors, files, threads, compiling, caches and showing numbers."""
