// The optional thread pool behind `ThreadPool::parallel_for`. Threads take task indices from one shared counter, and
// the calling thread works too.
#include <sunder/thread_pool.hpp>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace sunder {

class ThreadPool::Workers {
public:
    using Task = std::function<void(std::size_t)>;

    explicit Workers(std::size_t helpers) {
        for (std::size_t i = 0; i < helpers; ++i) {
            threads_.emplace_back([this] { worker_loop(); });
        }
    }

    ~Workers() {
        {
            const std::scoped_lock lock(mutex_);
            stopping_ = true;
        }
        work_available_.notify_all();
        for (std::thread& thread : threads_) {
            thread.join();
        }
    }

    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    void run(std::size_t count, const Task& task) {
        const std::scoped_lock turn(caller_mutex_);
        std::unique_lock lock(mutex_);
        task_ = &task;
        count_ = count;
        next_ = 0;
        unfinished_ = count;
        work_available_.notify_all();
        work(lock);
        wait(lock, all_done_, [this] { return unfinished_ == 0; });
    }

private:
    /// Spins for a moment, and only then sleeps on the condition variable. A bake is many short bursts of tasks, and a
    /// thread that slept between them would wake late, often on the caller's own core.
    template <class IsReady>
    static void wait(std::unique_lock<std::mutex>& lock, std::condition_variable& signal, IsReady is_ready) {
        const auto spin_end = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
        lock.unlock();
        while (!is_ready() && std::chrono::steady_clock::now() < spin_end) {
            std::this_thread::yield();
        }
        lock.lock();
        signal.wait(lock, is_ready);
    }

    void worker_loop() {
        std::unique_lock lock(mutex_);
        while (!stopping_) {
            work(lock);
            wait(lock, work_available_, [this] { return stopping_ || next_ < count_; });
        }
    }

    void work(std::unique_lock<std::mutex>& lock) {
        while (next_ < count_) {
            const std::size_t index = next_++;
            const Task& task = *task_;
            lock.unlock();
            task(index);
            lock.lock();
            if (--unfinished_ == 0) all_done_.notify_one();
        }
    }

    std::mutex caller_mutex_;
    std::mutex mutex_;
    std::condition_variable work_available_;
    std::condition_variable all_done_;
    const Task* task_ = nullptr;
    // These are written under `mutex_`. They are atomic because spinning threads read them without it.
    std::atomic<std::size_t> count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::size_t> unfinished_ = 0;
    std::atomic<bool> stopping_ = false;
    std::vector<std::thread> threads_;
};

ThreadPool::ThreadPool(std::size_t threads) {
    if (threads == 0) threads = std::thread::hardware_concurrency();
    if (threads > 1) workers_ = std::make_unique<Workers>(threads - 1);
}

ThreadPool::~ThreadPool() = default;

ParallelFor ThreadPool::parallel_for() {
    if (!workers_) return {};
    return [workers = workers_.get()](std::size_t count, const Workers::Task& task) { workers->run(count, task); };
}

}  // namespace sunder
